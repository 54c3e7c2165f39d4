/** @jsxRuntime automatic @jsxImportSource preact */

import { Button, Form, Hidden } from '../http/pages/form.tsx';
import { Card } from '../http/pages/markup.tsx';
import type { Page } from '../http/pages/page.ts';
import { EmailField, NewPasswordField } from '../http/pages/sign-in-fields.tsx';

export const firstAdminPage: Page = {
  async show(context) {
    const link = context.field('link');
    await context.access.links.requireFirstAdminLink(link);
    return {
      title: 'Create the first admin',
      isNarrow: true,
      body: (
        <Card>
          <p>An admin invites people, and sets their plans.</p>
          <Form context={context}>
            <Hidden name="link" value={link} />
            <EmailField context={context} />
            <NewPasswordField />
            <Button action="create" look="primary">
              Create admin
            </Button>
          </Form>
        </Card>
      ),
    };
  },

  async act(context) {
    const { access, address } = context;
    const admin = await access.links.createFirstAdmin(
      context.field('link'),
      context.field('email'),
      context.field('password'),
      address,
    );
    await context.signIn(admin, 'one-time link');
    return { redirect: context.link('/admin/users') };
  },
};

export const choosePasswordPage: Page = {
  async show(context) {
    const link = context.field('link');
    const { user, purpose } = await context.access.links.read(link);
    const ended = user.verifiedAt === null ? 'keys, sessions, webhooks' : 'keys, sessions';
    const warning = purpose !== 'invitation' && `Saving it ends the account's ${ended} and connected clients.`;
    return {
      title: 'Choose a password',
      isNarrow: true,
      body: (
        <Card>
          <p>
            For <strong>{user.email}</strong>. {warning}
          </p>
          <Form context={context}>
            <Hidden name="link" value={link} />
            <NewPasswordField />
            <Button action="save" look="primary">
              Save password
            </Button>
          </Form>
        </Card>
      ),
    };
  },

  async act(context) {
    const user = await context.access.links.choosePassword(
      context.field('link'),
      context.field('password'),
      context.address,
    );
    await context.signIn(user, 'one-time link');
    return { redirect: context.link('/account') };
  },
};

export const forgotPage: Page = {
  show: (context) => ({
    title: 'Forgotten password',
    isNarrow: true,
    body: (
      <Card>
        {context.access.sendMail ? (
          <Form context={context}>
            <EmailField context={context} />
            <Button action="send" look="primary">
              Send me a link
            </Button>
          </Form>
        ) : (
          <p>
            This server sends no e-mail. Ask an admin for a one-time link. The operator can make one with{' '}
            <code>worldmonitor users reset EMAIL</code>.
          </p>
        )}
      </Card>
    ),
  }),

  async act(context) {
    await context.access.links.mailReset(context.field('email'), context.address);
    return { done: 'If that address has an account with a password, a link is on its way. It works for an hour.' };
  },
};
