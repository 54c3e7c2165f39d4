import { expect, test } from 'bun:test';
import { COMMAND_LINE } from '../../../src/access/accounts/audit.ts';
import { DAY } from '../../../src/lib/time/time.ts';
import { addAccount, allowanceOf, meteredCall, PASSWORD } from '../../support/accounts.ts';
import { until } from '../../support/commands.ts';
import { mailbox } from '../../support/mailbox.ts';
import { connect, statusWith } from '../../support/oauth.ts';
import { PlainBrowser } from '../../support/plain-browser.ts';
import { testServer } from '../../support/server.ts';

const server = await testServer();
const browser = (): PlainBrowser => new PlainBrowser(server.url);
const linkIn = (text: string): string => text.match(/http:[^\s<]+link=\w+/)?.[0] ?? '';

test('the first-admin link works once, and only the newest one', async () => {
  const fresh = await testServer();
  const [old = '', link = ''] = [await fresh.access.links.forFirstAdmin(), await fresh.access.links.forFirstAdmin()];
  const visitor = new PlainBrowser(fresh.url);
  expect((await visitor.open(old)).status).toBe(400);
  const page = await visitor.open(link);
  expect((await visitor.submit(page, 'Create admin', { email: 'a@example.com', password: 'short' })).html).toContain(
    'from 12 to 256',
  );
  const replies = await Promise.all(
    ['a', 'b'].map((name) =>
      visitor.submit(page, 'Create admin', { email: `${name}@example.com`, password: PASSWORD }),
    ),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([303, 400]);
  expect(await fresh.dataDir.state.users.list()).toMatchObject([
    { role: 'admin', passwordHash: expect.stringMatching(/^\$argon2id\$/) },
  ]);
  expect(await fresh.access.links.forFirstAdmin()).toBeUndefined();
});

test('an invitation works once, within a week', async () => {
  const admin = await browser().signIn((await addAccount(server, 'pro', 'admin')).email);
  const invite = async (email: string): Promise<string> =>
    linkIn((await admin.fillIn('/admin/users', 'Invite', { email, plan: 'pro' })).html);
  const [link, late] = [await invite(' New@Example.com '), await invite('late@example.com')];
  expect((await browser().fillIn(link, 'Save password', { password: PASSWORD })).location?.pathname).toBe('/account');
  await browser().signIn('NEW@example.com');
  server.advance(7 * DAY);
  expect([(await browser().open(link)).status, (await browser().open(late)).status]).toEqual([400, 400]);
});

test('a reset by e-mail ends sessions and clients, and tells a stranger nothing', async () => {
  const { mail, messages } = await mailbox();
  const mailing = await testServer({ mail });
  const { email } = await addAccount(mailing, 'pro');
  const [earlier, tokens] = [await new PlainBrowser(mailing.url).signIn(email), await connect(mailing, email)];
  const visitor = new PlainBrowser(mailing.url);
  for (const typed of ['nobody@example.com', email]) {
    expect((await visitor.fillIn('/forgot', 'Send me a link', { email: typed })).html).toContain('on its way');
  }
  await visitor.fillIn(linkIn(await until(() => messages[0])), 'Save password', { password: 'another long password' });
  expect([(await earlier.open('/account')).status, await statusWith(mailing, tokens), messages.length]).toEqual([
    303, 401, 1,
  ]);
  await expect(new PlainBrowser(mailing.url).signIn(email)).rejects.toThrow('400');
});

test('guessing is throttled, also at once and through the consent page, without locking other networks out', async () => {
  const proxied = await testServer({ trustProxy: ['127.0.0.1'] });
  const { email } = await addAccount(proxied, 'pro');
  const visitor = new PlainBrowser(proxied.url);
  const page = await visitor.open('/signin');
  const guesses = await Promise.all(
    Array.from({ length: 9 }, () => visitor.submit(page, 'Sign in', { email, password: 'wrong' })),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(5).fill(400), ...Array(4).fill(429)]);
  await expect(connect(proxied, email)).rejects.toThrow('429');
  expect(
    (await visitor.submit(page, 'Sign in', { email, password: PASSWORD }, { 'x-forwarded-for': '203.0.113.5' })).status,
  ).toBe(303);
});

test.each([
  '//elsewhere.example',
  'https://elsewhere.example',
  '/\\elsewhere.example',
  '/\t/elsewhere.example',
  '/./\\x',
])('signing in does not lead on to %j', async (next) => {
  const { email } = await addAccount(server, 'pro');
  expect((await browser().fillIn('/signin', 'Sign in', { email, password: PASSWORD, next })).location?.href).toBe(
    `${server.url}/account`,
  );
});

test('sign-up is off unless allowed, and gives only a free member', async () => {
  expect((await browser().open('/signup')).status).toBe(404);
  const open = await testServer({ allowSignup: true });
  const fields = { email: 'me@example.com', password: PASSWORD, plan: 'enterprise', role: 'admin' };
  expect((await new PlainBrowser(open.url).fillIn('/signup', 'Create account', fields)).status).toBe(303);
  expect(await open.dataDir.state.users.list()).toMatchObject([{ plan: 'free', role: 'member', joinedBy: 'sign-up' }]);
});

test('the account page shows usage, keys and clients, and revokes only its own', async () => {
  const [own, other] = [await addAccount(server, 'free'), await addAccount(server, 'free')];
  const [tokens, othersTokens] = [await connect(server, own.email), await connect(server, other.email)];
  for (let call = 0; call < 4; call++) await meteredCall(server, own);
  const member = await browser().signIn(own.email);
  const page = await member.fillIn('/account', 'Create key', { label: '<i>laptop</i>' });
  for (const text of ["4 of today's 5 calls", 'Test client', '&lt;i>laptop']) expect(page.html).toContain(text);
  expect((await allowanceOf(server, { as: page.html.match(/wm_\w{40}/)?.[0] })).used).toBe(4);

  const [othersGrant] = await server.dataDir.state.grants.liveOf(other.user.id, 0);
  expect((await member.submit(page, 'Disconnect', { id: othersGrant?.id ?? '' })).status).toBe(400);
  for (const key of [other.as, server.key])
    expect((await member.submit(page, 'Revoke', { id: key.slice(0, 11) })).status).toBe(400);
  await member.submit(page, 'Disconnect');
  await member.submit(page, 'Revoke');
  expect([
    await statusWith(server, tokens),
    (await meteredCall(server, own)).status,
    await statusWith(server, othersTokens),
  ]).toEqual([401, 401, 200]);

  const logged = (await server.dataDir.state.auditLog.list(99))
    .filter(({ subject }) => subject === own.email)
    .map(({ action }) => action);
  expect(logged.reverse()).toEqual([
    'account added',
    'key created',
    'grant created',
    'sign-in',
    'key created',
    'grant revoked',
    'key revoked',
  ]);
});

test('a change of password needs the present one, and signing out ends the session itself', async () => {
  const member = await browser().signIn((await addAccount(server, 'pro')).email);
  const change = (present: string) =>
    member.fillIn('/account', 'Change password', { present, password: 'another long password' });
  expect([(await change('wrong')).status, (await change(PASSWORD)).status]).toEqual([400, 200]);
  const session = member.cookies.get('wm_session') ?? '';
  await member.fillIn('/account', 'Sign out');
  member.cookies.set('wm_session', session);
  expect((await member.open('/account')).location?.pathname).toBe('/signin');
});

test.each(['users', 'user', 'upgrades', 'reports', 'audit'])('/admin/%s is for admins', async (name) => {
  const { email } = await addAccount(server, 'enterprise');
  expect((await browser().open(`/admin/${name}`)).location?.pathname).toBe('/signin');
  const member = await browser().signIn(email);
  await member.open('/account');
  const body = new URLSearchParams({ _nonce: member.cookies.get('wm_form') ?? '', action: 'promote', email });
  expect((await member.open(`/admin/${name}`)).status).toBe(403);
  expect((await member.open(`/admin/${name}`, { method: 'POST', body })).status).toBe(name === 'audit' ? 405 : 403);
});

test('an admin changes, disables and deletes others, but not themselves, and reads reports as text', async () => {
  const [boss, colleague] = [await addAccount(server, 'pro', 'admin'), await addAccount(server, 'free')];
  const admin = await browser().signIn(boss.email);
  const pageOf = ({ email }: { email: string }): string => `/admin/user?email=${email}`;
  await admin.fillIn(pageOf(colleague), 'Save plan', { plan: 'pro', until: '2999-01-01' });
  expect((await allowanceOf(server, colleague)).limit).toBe(50);
  await server.call('report_issue', { kind: 'bug', summary: '<img src=x onerror=y>' }, colleague);
  expect((await admin.open('/admin/reports')).html).toContain('&lt;img src=x');
  expect((await admin.fillIn(pageOf(boss), 'Disable')).status).toBe(400);
  expect((await admin.fillIn(pageOf(colleague), 'Delete account', { confirm: 'no' })).status).toBe(400);
  await admin.fillIn(pageOf(colleague), 'Delete account', { confirm: colleague.email });
  expect((await meteredCall(server, colleague)).status).toBe(401);
  await server.access.accounts.setDisabled(boss.user, true, COMMAND_LINE);
  expect((await admin.open('/admin/users')).status).toBe(303);
});
