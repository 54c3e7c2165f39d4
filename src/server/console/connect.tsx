/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import { CLIENT_IDS, clientSetups, type SetupStep } from '../../core/console/client-setups.ts';
import { Copyable } from '../../web/console/copyable.tsx';
import { Section } from '../http/pages/markup.tsx';
import { forVisitors, type Page } from '../http/pages/page.ts';

function Step({ title, text, code }: SetupStep & { title: string }): VNode {
  return (
    <Section title={title}>
      <p>{text}</p>
      <Copyable text={code} />
    </Section>
  );
}

/** `stdioCommand` names paths of this machine, so only those who run it see it. */
export function connectPage(stdioCommand: readonly string[]): Page {
  return forVisitors({
    show(context) {
      const { publicUrl } = context.access;
      const setups = clientSetups(publicUrl, stdioCommand);
      const chosen = CLIENT_IDS.find((id) => id === context.field('client')) ?? 'claude-code';
      const { remote, local } = setups[chosen];
      const tabs = CLIENT_IDS.map((id) => (
        <a href={context.link('/connect', { client: id })} aria-current={id === chosen ? 'page' : 'false'}>
          {setups[id].name}
        </a>
      ));
      const keyAdvice = context.user ? (
        <>
          Create a key on your <a href={context.link('/account')}>account page</a>.
        </>
      ) : (
        'The demo printed one when it started. It also signs you in, under “Use an API key instead”.'
      );
      const isOperator = context.isGuest || context.user?.role === 'admin';
      return {
        title: 'Connect',
        lede: (
          <>
            Give an agent these tools. <code>worldmonitor connect {chosen}</code> prints the same.
          </>
        ),
        script: 'copy',
        body: (
          <>
            <nav class="tabs" aria-label="Client">
              {tabs}
            </nav>
            <Step title="Through this server" {...remote} />
            {local && isOperator && <Step title="Or on the server's machine" {...local} />}
            <Section title="Any other client">
              <p>
                Use this URL, and send a key in the <code>X-API-Key</code> header. {keyAdvice}
              </p>
              <Copyable text={`${publicUrl}/mcp`} />
              <p class="muted">
                To spare a model's context, add <code>?tools=core</code> to either URL.
              </p>
            </Section>
          </>
        ),
      };
    },
  });
}
