import { expect, test } from 'bun:test';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { COMMAND_LINE } from '../../../src/access/accounts/audit.ts';
import { addAccount, PASSWORD } from '../../support/accounts.ts';
import { onCleanUp } from '../../support/clean-up.ts';
import { authorization } from '../../support/oauth.ts';
import { PlainBrowser, type Shown } from '../../support/plain-browser.ts';
import { type TestServer, testServer } from '../../support/server.ts';

const listener = createServer();
await new Promise<void>((listening) => listener.listen(0, '127.0.0.1', listening));
onCleanUp(() => listener.close().closeAllConnections());
const issuer = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
const oidc = { issuer, clientId: 'wm', clientSecret: 'shared secret', createsAccounts: false, trustsEmail: false };
const [byInvitation, forAll] = [
  await testServer({ oidc }),
  await testServer({ oidc: { ...oidc, createsAccounts: true } }),
];

// A login here is `subject email`, and an address that starts with `unchecked` is not verified.
const provider = new Provider(issuer, {
  clients: [
    {
      client_id: 'wm',
      client_secret: oidc.clientSecret,
      redirect_uris: [byInvitation, forAll].map(({ url }) => `${url}/signin/oidc/callback`),
    },
  ],
  claims: { email: ['email', 'email_verified'] },
  ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
  findAccount: (_: unknown, sub: string) => ({
    accountId: sub,
    claims: () => ({ sub, email: sub.split(' ')[1], email_verified: !sub.includes(' unchecked') }),
  }),
});
listener.on('request', provider.callback());

/** Goes through the provider's own login and consent pages, up to the URL at which it sends the browser back. */
async function callbackAfter(browser: PlainBrowser, login: string, start = '/signin/oidc'): Promise<URL> {
  let page = await browser.open(start);
  while (page.location?.pathname !== '/signin/oidc/callback') {
    const prompt = page.html.match(/name="prompt" value="(\w+)"/)?.[1];
    if (!page.location && !prompt) throw new Error(page.html);
    const body = new URLSearchParams({ prompt: prompt ?? '', login, password: 'any' });
    page = await (page.location ? browser.open(page.location) : browser.open(page.url, { method: 'POST', body }));
  }
  return page.location;
}

async function signIn(server: TestServer, login: string): Promise<Shown> {
  const browser = new PlainBrowser(server.url);
  return browser.open(await callbackAfter(browser, login));
}

test('an invited person signs in from the consent page, and comes back to it', async () => {
  const { email } = await addAccount(byInvitation, 'pro');
  const browser = new PlainBrowser(byInvitation.url);
  const { html } = await browser.open((await authorization(byInvitation)).url);
  const start = html.match(/href="(\/signin\/oidc[^"]+)"/)?.[1];
  const consentPage = await browser.open(
    (await browser.open(await callbackAfter(browser, `1 ${email}`, start))).location ?? '',
  );
  expect(consentPage.html).toContain(`signed in as <strong>${email}`);
  expect((await browser.submit(consentPage, 'Allow')).location?.searchParams.has('code')).toBe(true);
  expect((await signIn(byInvitation, `2 ${email}`)).html).toContain('signs in another way');
});

test('a stranger gets an account only where the operator says so', async () => {
  expect((await signIn(byInvitation, '3 new@example.com')).html).toContain('has no account here');
  expect((await signIn(forAll, '3 new@example.com')).location?.pathname).toBe('/account');
  expect(await forAll.access.accounts.named('new@example.com')).toMatchObject({
    plan: 'free',
    joinedBy: 'oidc',
    passwordHash: null,
  });
});

test('an address that the provider has not verified is never linked', async () => {
  await forAll.access.accounts.add({ email: 'unchecked@example.com', role: 'admin' }, COMMAND_LINE);
  expect((await signIn(forAll, '4 unchecked@example.com')).html).toContain('did not vouch');
});

test("a stranger's sign-up neither keeps the owner out nor becomes the owner's account", async () => {
  const email = 'squatted@example.com';
  const signUp = { email, password: PASSWORD, joinedBy: 'sign-up', isUnverified: true } as const;
  for (const server of [forAll, byInvitation]) {
    const { accounts } = server.access;
    const stranger = await accounts.add(signUp, COMMAND_LINE);
    if (server === byInvitation) {
      expect((await signIn(server, `5 ${email}`)).html).toContain('has no verified account here');
      await accounts.add({ email }, COMMAND_LINE);
    }
    expect((await signIn(server, `5 ${email}`)).location?.pathname).toBe('/account');
    expect(await accounts.named(email)).toMatchObject({
      id: expect.not.stringMatching(stranger.id),
      passwordHash: null,
    });
  }
});

test('a sign-up that an admin has verified is linked', async () => {
  const { accounts } = byInvitation.access;
  const user = await accounts.add({ email: 'own@example.com', joinedBy: 'sign-up', isUnverified: true }, COMMAND_LINE);
  const admin = await new PlainBrowser(byInvitation.url).signIn((await addAccount(byInvitation, 'pro', 'admin')).email);
  await admin.fillIn(`/admin/user?email=${user.email}`, 'Verify address');
  await signIn(byInvitation, `7 ${user.email}`);
  expect(await accounts.named(user.email)).toMatchObject({ id: user.id, oidcSubject: expect.any(String) });
});

test("one browser's callback does not sign another in", async () => {
  const callback = await callbackAfter(new PlainBrowser(forAll.url), '6 six@example.com');
  const other = new PlainBrowser(forAll.url);
  expect((await other.open(callback)).status).toBe(400);
  await other.open('/signin/oidc');
  expect([(await other.open(callback)).status, other.cookies.has('wm_session')]).toEqual([400, false]);
});
