import { describeCallback } from '../../access/auth/callbacks.ts';
import { hashPassword } from '../../access/auth/passwords.ts';
import { limitNotice } from '../../access/quota/meter.ts';
import { InputError } from '../../core/errors.ts';
import { button, type Content, field, hidden, html, notice, section, table, time } from '../http/pages/markup.tsx';
import { type Actions, byAction, type Page, signedIn } from '../http/pages/page.ts';
import type { SignedInPageContext } from '../http/pages/page-context.ts';
import { newPasswordField, passwordField } from '../http/pages/sign-in-fields.tsx';
import { planActions, planSection } from './plan.tsx';

async function usageSection({ access, user, exchange }: SignedInPageContext): Promise<Content> {
  const caller = await access.authenticator.callerOf(user, exchange.address);
  const { used, limit, requestWindows: windows } = await access.meter.allowanceOf(caller);
  const warning = limitNotice(used, limit);
  return section(
    'Usage today',
    warning && notice(warning.level === 'near' ? 'warn' : 'bad', warning.text),
    html`<p><strong>${used}</strong> ${limit === null ? 'calls, with no daily limit' : `of ${limit} calls`}${windows && `, in ${windows.used} of ${windows.limit} request windows`}. Days end at 00:00 UTC.</p>`,
    limit !== null &&
      html`<meter aria-label="Calls used" max="${limit}" high="${limit * 0.8}" optimum="0" value="${used}"></meter>`,
  );
}

async function clientsSection(context: SignedInPageContext): Promise<Content> {
  const { state, clock, publicUrl } = context.access;
  const rows = (await state.grants.liveOf(context.user.id, clock())).map((grant) => [
    html`<bdi>${grant.clientName}</bdi><br><small class="muted">${describeCallback(grant.redirectUri)}</small>`,
    time(grant.createdAt),
    time(grant.lastUsedAt),
    context.form([hidden('id', grant.id), button('Disconnect', 'revoke-grant', 'danger')], { isRow: true }),
  ]);
  return section(
    'Connected clients',
    table(['Client', 'Connected', 'Last used', 'Action'], rows, 'No client is connected.'),
    html`<p>To connect one, give it the URL <code>${publicUrl}/mcp/signin</code>, or see <a href="${context.link('/connect')}">the set-up for each client</a>.</p>`,
  );
}

async function keysSection(context: SignedInPageContext): Promise<Content> {
  const rows = (await context.access.state.keys.liveOf(context.user.id)).map(({ id, label, createdAt }) => [
    html`<code>${id}…</code>`,
    label,
    time(createdAt),
    context.form([hidden('id', id), button('Revoke', 'revoke-key', 'danger')], { isRow: true }),
  ]);
  return section(
    'API keys',
    table(['Key', 'Label', 'Created', 'Action'], rows, 'You have no keys.'),
    context.form([field('What it is for', 'label', { isOptional: true }), button('Create key', 'create-key')], {
      isRow: true,
    }),
  );
}

async function passwordSection(context: SignedInPageContext): Promise<Content> {
  if (context.user.passwordHash === null) return undefined;
  const keys = (await context.access.state.keys.liveOf(context.user.id)).map(
    ({ id, label, createdAt }) =>
      html`<label class="tick"><input type="checkbox" name="keep" value="${id}"><span>Keep <code>${id}…</code> of ${time(createdAt)}${label && html`: <bdi>${label}</bdi>`}</span></label>`,
  );
  return section(
    'Password',
    html`<p class="muted">A change signs out your other browsers and disconnects your clients.${keys.length > 0 && ' It revokes each key that you do not keep.'}</p>`,
    context.form([
      html`<div class="row">${passwordField('Present password', 'present')}${newPasswordField()}</div>`,
      keys,
      html`<div class="row">${button('Change password', 'password')}</div>`,
    ]),
  );
}

const ACTIONS: Actions = {
  ...planActions,

  async 'create-key'(context) {
    const key = await context.access.keys.create(context.user, context.field('label'), context.actor);
    return { done: 'Here is your new key. Copy it now: it cannot be had later.', secret: key };
  },

  async 'revoke-key'(context) {
    await context.access.keys.revoke(context.field('id'), context.actor, context.user);
    return { done: 'The key is revoked.' };
  },

  async 'revoke-grant'(context) {
    const grant = await context.access.state.grants.byId(context.field('id'));
    if (grant?.userId !== context.user.id) throw new InputError('That client is not connected.');
    await context.access.grants.revoke(grant, context.actor);
    return { done: 'The client is disconnected.' };
  },

  async password(context) {
    const { access, actor, exchange } = context;
    const user = await access.sessions.checkPassword(context.user.email, context.field('present'), exchange.address);
    const passwordHash = await hashPassword(context.field('password'));
    const kept = context.fields.getAll('keep');
    const revoked = (await access.state.keys.liveOf(user.id)).map(({ id }) => id).filter((id) => !kept.includes(id));
    await context.signIn(await access.accounts.changePassword(user, passwordHash, actor, kept), 'password');
    return { done: `Your password is changed.${revoked.length > 0 ? ` Revoked keys: ${revoked.join(', ')}.` : ''}` };
  },
};

export const accountPage: Page = signedIn('member', {
  show: async (context) => ({
    title: context.user.email,
    lede:
      context.user.verifiedAt === null &&
      'This address is not verified, so whoever shows that it is theirs can have it. An admin can verify it for you.',
    body: [
      await usageSection(context),
      await clientsSection(context),
      await keysSection(context),
      await planSection(context),
      await passwordSection(context),
    ],
  }),
  act: byAction(ACTIONS),
});
