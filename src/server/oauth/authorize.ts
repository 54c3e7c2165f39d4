import type { Access } from '../../access/access.ts';
import { describeCallback, isAllowedCallback, isSameCallback } from '../../access/auth/callbacks.ts';
import { ACCOUNT_DISABLED } from '../../access/auth/sessions.ts';
import { InputError } from '../../core/errors.ts';
import { sha256 } from '../../lib/hash.ts';
import type { Consent } from '../../store/state/oauth-grants.ts';
import type { Screen } from '../http/pages/layout.ts';
import { type Content, card, field, hidden, html, notice, time } from '../http/pages/markup.ts';
import type { Page, Redirect } from '../http/pages/page.ts';
import type { Visit } from '../http/pages/page-context.ts';
import { emailField, otherWaysIn, passwordField } from '../http/pages/sign-in-fields.ts';
import { isRead } from '../http/public-document.ts';
import type { Clients } from './clients.ts';
import type { Client } from './protocol.ts';
import { limitPerAddress, OAuthError, refuseRepeats, requireOwnResource } from './protocol.ts';

/** The form carries the request on, and it is checked again when it comes back. */
const CARRIED = ['client_id', 'redirect_uri', 'response_type', 'state', 'code_challenge', 'code_challenge_method'];

function backToClient(visit: Visit, answer: Record<string, string>): Redirect {
  const url = new URL(visit.field('redirect_uri'));
  const state = visit.field('state');
  for (const [name, value] of Object.entries({ ...answer, ...(state && { state }), iss: visit.access.publicUrl })) {
    url.searchParams.set(name, value);
  }
  return { redirect: url.href };
}

async function checkedClient(visit: Visit, clients: Clients): Promise<Client> {
  const shownToUser = (error: unknown): never => {
    throw error instanceof OAuthError ? new InputError(error.message) : error;
  };
  const client = await Promise.try(refuseRepeats, visit.fields)
    .then(() => clients.find(visit.field('client_id')))
    .catch(shownToUser);
  const callback = visit.field('redirect_uri');
  if (!client.redirectUris.some((registered) => isSameCallback(callback, registered))) {
    throw new InputError('The redirect_uri is not one that this client registered.');
  }
  if (!isAllowedCallback(callback, visit.access.settings.allowCallback)) {
    throw new InputError('The redirect_uri is not allowed here. The operator can add it with --allow-callback.');
  }
  if (visit.field('response_type') !== 'code') throw new InputError('response_type must be "code".');
  if (visit.field('code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(visit.field('code_challenge'))) {
    throw new InputError(
      'The client must use PKCE: code_challenge_method=S256, and a code_challenge of 43 characters.',
    );
  }
  return client;
}

/** A key or a password in the form wins over the browser's session. */
async function consenter(visit: Visit): Promise<Pick<Consent, 'userId' | 'keyId'>> {
  const { state, sessions } = visit.access;
  const typedKey = visit.field('api_key').trim();
  if (typedKey) {
    const key = await state.keys.findLive(sha256(typedKey));
    if (!key) throw new InputError('That key is unknown or has been revoked.');
    const owner = key.userId === null ? undefined : await state.users.byId(key.userId);
    if (owner?.disabledAt) throw new InputError(ACCOUNT_DISABLED);
    return { userId: key.userId, keyId: key.id };
  }
  if (visit.fields.has('email')) {
    const user = await sessions.checkPassword(visit.field('email'), visit.field('password'), visit.exchange.address);
    return { userId: user.id, keyId: null };
  }
  await visit.readSession();
  if (!visit.user) throw new InputError('Your session has ended. Sign in again.');
  if (visit.user.id !== visit.field('account')) {
    throw new InputError(
      'This browser has signed in to another account since the page was shown. Check, and answer again.',
    );
  }
  return { userId: visit.user.id, keyId: null };
}

/** Until someone is signed in, it is not known whose connections there are. */
async function limitWarning({ user, access: { grants, settings } }: Visit): Promise<Content> {
  if (!Number.isFinite(settings.maxGrants)) return undefined;
  const limit = `The limit on an account's connected clients is ${settings.maxGrants}.`;
  if (!user) return html`<p class="muted">${limit} One more disconnects the oldest.</p>`;
  const oldest = (await grants.nextToGo(user.id)).map(
    ({ clientName, createdAt }, at) =>
      html`${at > 0 && ' and '}<strong><bdi>${clientName}</bdi></strong>, connected ${time(createdAt)}`,
  );
  return oldest.length > 0 && notice('warn', html`${limit} Allowing this one disconnects ${oldest}.`);
}

async function consentScreen(visit: Visit, client: Client): Promise<Screen> {
  const request = CARRIED.map((name): [string, string] => [name, visit.field(name)]);
  const form = visit.form([
    request.map(([name, value]) => hidden(name, value)),
    visit.user
      ? html`<p>You are signed in as <strong>${visit.user.email}</strong>.</p>${hidden('account', visit.user.id)}`
      : [emailField(visit, true), passwordField('Password', 'password', true)],
    html`<details><summary>Use an API key instead</summary>${field('API key', 'api_key', { type: 'password', isOptional: true })}</details>
      <div class="row"><button class="primary" name="decision" value="approve">Allow</button><button name="decision" value="deny" formnovalidate>Deny</button></div>`,
  ]);
  const vouchedBy = client.document && html`, as described at <strong>${new URL(client.id).host}</strong>,`;
  const question = card(html`
    <p>A client that calls itself <strong><bdi>${client.name}</bdi></strong>${vouchedBy} asks to use this server as you, and to spend your allowance.</p>
    <p>Access goes to <strong>${describeCallback(visit.field('redirect_uri'))}</strong>. Allow it only if you have just asked to connect.</p>
    ${await limitWarning(visit)}
    ${form}
  `);
  const body = [question, !visit.user && otherWaysIn(visit, `/oauth/authorize?${new URLSearchParams(request)}`)];
  return { title: 'Connect a client', body, isNarrow: true };
}

export function authorizePage({ settings, grants, publicUrl }: Access, clients: Clients): Page {
  const throttleViews = limitPerAddress(settings.authorizePerMinute);
  const throttleAnswers = limitPerAddress(settings.authorizePerMinute);
  return {
    async show(visit) {
      // A refused answer comes back here too, and may not reach the client's document more often than a view can.
      if (isRead(visit.exchange.request) || visit.field('client_id').startsWith('https:'))
        throttleViews(visit.exchange);
      const client = await checkedClient(visit, clients);
      try {
        requireOwnResource(visit.fields, publicUrl);
      } catch (error) {
        const { code, message } = error as OAuthError;
        return backToClient(visit, { error: code, error_description: message });
      }
      return consentScreen(visit, client);
    },

    async act(visit) {
      throttleAnswers(visit.exchange);
      const { id: clientId, name: clientName } = await checkedClient(visit, clients);
      if (visit.field('decision') !== 'approve') return backToClient(visit, { error: 'access_denied' });
      const consent = { ...(await consenter(visit)), clientId, clientName, redirectUri: visit.field('redirect_uri') };
      return backToClient(visit, { code: await grants.issueCode(consent, visit.field('code_challenge')) });
    },
  };
}
