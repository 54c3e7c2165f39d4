import { button, card, hidden, html } from '../http/pages/markup.ts';
import type { Page } from '../http/pages/page.ts';
import { emailField, newPasswordField } from '../http/pages/sign-in-fields.ts';

export const firstAdminPage: Page = {
  async show(visit) {
    const link = visit.field('link');
    await visit.access.links.requireFirstAdminLink(link);
    const form = visit.form([
      hidden('link', link),
      emailField(visit),
      newPasswordField(),
      button('Create admin', 'create', 'primary'),
    ]);
    return {
      title: 'Create the first admin',
      isNarrow: true,
      body: card(html`<p>An admin invites people, and sets their plans.</p>${form}`),
    };
  },

  async act(visit) {
    const { access, exchange } = visit;
    const admin = await access.links.createFirstAdmin(
      visit.field('link'),
      visit.field('email'),
      visit.field('password'),
      exchange.address,
    );
    await visit.signIn(admin, 'one-time link');
    return { redirect: visit.link('/admin/users') };
  },
};

export const choosePasswordPage: Page = {
  async show(visit) {
    const link = visit.field('link');
    const { user, purpose } = await visit.access.links.read(link);
    const ended = user.verifiedAt === null ? 'keys, sessions, webhooks' : 'keys, sessions';
    const warning = purpose !== 'invitation' && `Saving it ends the account's ${ended} and connected clients.`;
    const form = visit.form([hidden('link', link), newPasswordField(), button('Save password', 'save', 'primary')]);
    return {
      title: 'Choose a password',
      isNarrow: true,
      body: card(html`<p>For <strong>${user.email}</strong>. ${warning}</p>${form}`),
    };
  },

  async act(visit) {
    const user = await visit.access.links.choosePassword(
      visit.field('link'),
      visit.field('password'),
      visit.exchange.address,
    );
    await visit.signIn(user, 'one-time link');
    return { redirect: visit.link('/account') };
  },
};

export const forgotPage: Page = {
  show: (visit) => ({
    title: 'Forgotten password',
    isNarrow: true,
    body: card(
      visit.access.sendMail
        ? visit.form([emailField(visit), button('Send me a link', 'send', 'primary')])
        : html`<p>This server sends no e-mail. Ask an admin for a one-time link. The operator can make one with <code>worldmonitor users reset EMAIL</code>.</p>`,
    ),
  }),

  async act(visit) {
    await visit.access.links.mailReset(visit.field('email'), visit.exchange.address);
    return { done: 'If that address has an account with a password, a link is on its way. It works for an hour.' };
  },
};
