/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import { describeCallback } from '../../access/auth/callbacks.ts';
import { hashPassword } from '../../access/auth/passwords.ts';
import { limitNotice } from '../../access/quota/meter.ts';
import { InputError } from '../../core/errors.ts';
import { Notice } from '../../web/ui/parts.tsx';
import { Button, Field, Form, Hidden } from '../http/pages/form.tsx';
import { Section, Table, Time } from '../http/pages/markup.tsx';
import { type Actions, byAction, type Page, signedIn } from '../http/pages/page.ts';
import type { SignedInPageContext } from '../http/pages/page-context.ts';
import { NewPasswordField, PasswordField } from '../http/pages/sign-in-fields.tsx';
import { planActions, planSection } from './plan.tsx';

async function usageSection({ access, user, address }: SignedInPageContext): Promise<VNode> {
  const caller = await access.authenticator.callerOf(user, address);
  const { used, limit, requestWindows: windows } = await access.meter.allowanceOf(caller);
  const warning = limitNotice(used, limit);
  return (
    <Section title="Usage today">
      {warning && <Notice tone={warning.level === 'near' ? 'warn' : 'bad'}>{warning.text}</Notice>}
      <p>
        <strong>{used}</strong> {limit === null ? 'calls, with no daily limit' : `of ${limit} calls`}
        {windows && `, in ${windows.used} of ${windows.limit} request windows`}. Days end at 00:00 UTC.
      </p>
      {limit !== null && <meter aria-label="Calls used" max={limit} high={limit * 0.8} optimum={0} value={used} />}
    </Section>
  );
}

async function clientsSection(context: SignedInPageContext): Promise<VNode> {
  const { state, clock, publicUrl } = context.access;
  return (
    <Section title="Connected clients">
      <Table
        rows={await state.grants.liveOf(context.user.id, clock())}
        whenEmpty="No client is connected."
        columns={{
          Client: ({ clientName, redirectUri }) => (
            <>
              <bdi>{clientName}</bdi>
              <br />
              <small class="muted">{describeCallback(redirectUri)}</small>
            </>
          ),
          Connected: ({ createdAt }) => <Time at={createdAt} />,
          'Last used': ({ lastUsedAt }) => <Time at={lastUsedAt} />,
          Action: ({ id }) => (
            <Form context={context} isRow>
              <Hidden name="id" value={id} />
              <Button action="revoke-grant" look="danger">
                Disconnect
              </Button>
            </Form>
          ),
        }}
      />
      <p>
        To connect one, give it the URL <code>{publicUrl}/mcp/signin</code>, or see{' '}
        <a href={context.link('/connect')}>the set-up for each client</a>.
      </p>
    </Section>
  );
}

async function keysSection(context: SignedInPageContext): Promise<VNode> {
  return (
    <Section title="API keys">
      <Table
        rows={await context.access.state.keys.liveOf(context.user.id)}
        whenEmpty="You have no keys."
        columns={{
          Key: ({ id }) => <code>{id}…</code>,
          Label: ({ label }) => label,
          Created: ({ createdAt }) => <Time at={createdAt} />,
          Action: ({ id }) => (
            <Form context={context} isRow>
              <Hidden name="id" value={id} />
              <Button action="revoke-key" look="danger">
                Revoke
              </Button>
            </Form>
          ),
        }}
      />
      <Form context={context} isRow>
        <Field label="What it is for" name="label" isOptional />
        <Button action="create-key">Create key</Button>
      </Form>
    </Section>
  );
}

async function passwordSection(context: SignedInPageContext): Promise<VNode | null> {
  if (context.user.passwordHash === null) return null;
  const keys = await context.access.state.keys.liveOf(context.user.id);
  return (
    <Section title="Password">
      <p class="muted">
        A change signs out your other browsers and disconnects your clients.
        {keys.length > 0 && ' It revokes each key that you do not keep.'}
      </p>
      <Form context={context}>
        <div class="row">
          <PasswordField label="Present password" name="present" />
          <NewPasswordField />
        </div>
        {keys.map(({ id, label, createdAt }) => (
          <label class="tick">
            <input type="checkbox" name="keep" value={id} />
            <span>
              Keep <code>{id}…</code> of <Time at={createdAt} />
              {label && (
                <>
                  : <bdi>{label}</bdi>
                </>
              )}
            </span>
          </label>
        ))}
        <div class="row">
          <Button action="password">Change password</Button>
        </div>
      </Form>
    </Section>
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
    const { access, actor, address } = context;
    const user = await access.sessions.checkPassword(context.user.email, context.field('present'), address);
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
