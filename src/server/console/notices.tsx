/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import { Card } from '../http/pages/markup.tsx';
import type { Page } from '../http/pages/page.ts';
import type { PageProps } from '../http/pages/page-context.ts';

export function TermsLink({ context }: PageProps): VNode {
  return <a href={context.access.settings.termsUrl ?? context.link('/terms')}>terms of use</a>;
}

export const termsPage: Page = {
  show: ({ access: { settings } }) =>
    settings.termsUrl
      ? { redirect: settings.termsUrl }
      : {
          title: 'Terms of use',
          isNarrow: true,
          body: (
            <Card>
              <p>This server is run by its operator, who has published no terms of their own.</p>
              <p>
                It passes on public data as it finds it, with no warranty. Each answer says what it rests on and how old
                that is. Check what matters against the original source.
              </p>
              <p>
                The data belongs to its publishers, and their terms apply to your use of it. The tool{' '}
                <code>get_sources</code> lists them.
              </p>
              <p>
                The server keeps your e-mail address, your daily counts, and a log of sign-ins and requests with your
                network address. The operator can read these, and can delete your account.
              </p>
            </Card>
          ),
        },
};

export const securityPage: Page = {
  show: ({ access: { settings } }) =>
    settings.advisoryUrl
      ? { redirect: settings.advisoryUrl }
      : {
          title: 'Report a vulnerability',
          isNarrow: true,
          body: (
            <Card>
              <p>
                A report of kind <code>security</code>, sent with <code>report_issue</code>, tells this server's admins
                that a vulnerability exists. Only they can read it.
              </p>
              <p>
                Give the details to the person who runs this server, by a private channel, and quote the report's id. Do
                not put keys, personal data or an exploit in the report.
              </p>
            </Card>
          ),
        },
};
