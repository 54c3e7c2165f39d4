import { describe, expect, test } from 'bun:test';
import type { Page } from 'playwright-core';
import { COMMAND_LINE } from '../../../src/access/accounts/audit.ts';
import { addAccount, PASSWORD, type TestAccount } from '../../support/accounts.ts';
import { lacksChromium, newTab } from '../../support/chromium.ts';
import { runProgram, until } from '../../support/commands.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { mailbox } from '../../support/mailbox.ts';
import { authorization, connect, consent, refresh, statusWith, token } from '../../support/oauth.ts';
import { pageFaults } from '../../support/page-faults.ts';
import { PlainBrowser } from '../../support/plain-browser.ts';
import { testServer } from '../../support/server.ts';

const NEW_PASSWORD = 'another long password';
const { mail, messages } = await mailbox();
const server = await testServer({ mail, dataDir: emptyDataDir() });
const browser = (): PlainBrowser => new PlainBrowser(server.url);
const linkIn = (text: string): string => `/password?link=${text.match(/link=(\w+)/)?.[1]}`;
const keyStatus = async (as: string): Promise<number> => (await server.rpc('ping', {}, { as })).status;
const command = (line: string, input?: string): Promise<{ stdout: string }> =>
  runProgram(server.dataDir.path, line.split(' '), { input });

const LINKS: Record<string, (account: TestAccount) => Promise<string>> = {
  async mail({ email }) {
    const sent = messages.length;
    await browser().fillIn('/forgot', 'Send me a link', { email });
    return linkIn(await until(() => messages[sent]));
  },
  async console({ email }) {
    const admin = await browser().signIn((await addAccount(server, 'pro', 'admin')).email);
    return linkIn((await admin.fillIn(`/admin/user?email=${email}`, 'Make a password link')).html);
  },
  command: async ({ email }) => linkIn((await command(`users reset ${email}`)).stdout),
};

async function reset(way: string, account: TestAccount): Promise<void> {
  if (way === 'stdin') await command(`users reset ${account.email} --password-stdin`, NEW_PASSWORD);
  else await browser().fillIn(await LINKS[way](account), 'Save password', { password: NEW_PASSWORD });
}

test.each([...Object.keys(LINKS), 'stdin'])('a reset by %s ends every credential, and the lock-out', async (way) => {
  const [account, other] = [await addAccount(server, 'pro'), await addAccount(server, 'pro')];
  const { email, as: api_key } = account;
  const session = await browser().signIn(email);
  const clients = [await connect(server, email), await connect(server, { api_key })];
  const code = await consent(server, email);
  for (let guess = 0; guess < 5; guess++) await expect(browser().signIn(email, 'wrong')).rejects.toThrow('400');
  await expect(browser().signIn(email)).rejects.toThrow('429');

  await reset(way, account);
  expect([await keyStatus(api_key), await keyStatus(other.as)]).toEqual([401, 200]);
  expect((await session.open('/account')).location?.pathname).toBe('/signin');
  for (const tokens of clients) {
    expect([await statusWith(server, tokens), (await refresh(server, tokens)).status]).toEqual([401, 400]);
  }
  expect((await token(server, code)).status).toBe(400);
  await browser().signIn(email, NEW_PASSWORD);
});

test('a new link ends the older ones, however each was made, and nothing else', async () => {
  const account = await addAccount(server, 'pro');
  const session = await browser().signIn(account.email);
  const links = [await server.access.links.forUser(account.user, COMMAND_LINE, 'invitation')];
  for (const make of Object.values(LINKS)) {
    links.push(await make(account));
    const statuses = await Promise.all(links.map(async (link) => (await browser().open(link)).status));
    expect(statuses).toEqual([...Array(links.length - 1).fill(400), 200]);
  }
  expect([(await session.open('/account')).status, await keyStatus(account.as)]).toEqual([200, 200]);
});

test('an invitation keeps the key that the operator made for it', async () => {
  const link = linkIn((await command('users add invited@example.com')).stdout);
  const key = (await command('keys create --user invited@example.com')).stdout;
  expect((await browser().fillIn(link, 'Save password', { password: PASSWORD })).status).toBe(303);
  expect(await keyStatus(key)).toBe(200);
});

test('a sign-in or a change of password that is under way does not outlast a reset', async () => {
  const { user } = await addAccount(server, 'pro');
  const { sessions, accounts } = server.access;
  const checking = sessions.checkPassword(user.email, PASSWORD, '127.0.0.1').catch(String);
  await accounts.resetPassword(user, 'a new hash', COMMAND_LINE);
  expect(await checking).toContain('is wrong');
  await expect(sessions.start(user, 'password', '127.0.0.1')).rejects.toThrow('just been changed');
  await expect(accounts.changePassword(user, 'mine', COMMAND_LINE, [])).rejects.toThrow('just been changed');
});

test('a form that is still arriving during a reset makes no key', async () => {
  const account = await addAccount(server, 'pro');
  const member = await browser().signIn(account.email);
  await member.open('/account');
  const body = new ReadableStream({
    async start(controller) {
      controller.enqueue(`_nonce=${member.cookies.get('wm_form')}`);
      await reset('stdin', account);
      controller.enqueue('&action=create-key');
      controller.close();
    },
  });
  expect((await member.open('/account', { method: 'POST', body })).location?.pathname).toBe('/signin');
  expect(await server.dataDir.state.keys.liveOf(account.user.id)).toEqual([]);
});

describe.skipIf(lacksChromium)('in Chromium', () => {
  async function signedInTab(email: string): Promise<Page> {
    const { page } = await newTab();
    await page.goto(`${server.url}/signin`);
    await page.getByLabel('E-mail address').fill(email);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.waitForURL('**/account');
    return page;
  }

  test('a change of password lists the keys, and ends all that are not kept', async () => {
    const { user, email, as: unwanted } = await addAccount(server, 'pro');
    const kept = await server.access.keys.create(user, 'laptop', COMMAND_LINE);
    const page = await signedInTab(email);
    const unseen = await server.access.keys.create(user, 'made after the page was shown', COMMAND_LINE);
    expect(await page.getByRole('checkbox', { checked: false }).count()).toBe(2);
    await page.getByLabel('laptop').check();
    await page.setViewportSize({ width: 380, height: 800 });
    expect(await pageFaults(page)).toEqual([]);
    await page.getByLabel('Present password').fill(PASSWORD);
    await page.getByLabel('New password').fill(NEW_PASSWORD);
    await page.getByRole('button', { name: 'Change password' }).click();
    expect(await page.getByText('Your password is changed.').innerText()).toContain(unwanted.slice(0, 11));
    expect(await Promise.all([kept, unwanted, unseen].map(keyStatus))).toEqual([200, 401, 401]);
  });

  test('consent is asked again if another tab has changed the account, and names the client that it would end', async () => {
    const [shown, other] = [await addAccount(server, 'pro'), await addAccount(server, 'pro')];
    const full = [];
    for (let made = 0; made < 5; made++) full.push(await connect(server, other.email));
    const [oldest] = (await server.dataDir.state.grants.liveOf(other.user.id, 0)).toReversed();
    await server.dataDir.state.grants.change(oldest.id, { clientName: 'Oldest agent' });
    const { url, proof } = await authorization(server, { redirect_uri: `${server.url}/healthz` });
    expect((await browser().open(url)).html).toContain('One more disconnects the oldest');

    const page = await signedInTab(shown.email);
    await page.goto(url);
    expect(await page.locator('main').innerText()).not.toContain('disconnects');
    const { cookies } = await browser().signIn(other.email);
    await page.context().addCookies([{ name: 'wm_session', value: cookies.get('wm_session') ?? '', url: server.url }]);
    await page.getByRole('button', { name: 'Allow' }).click();
    await page.getByText('signed in to another account').waitFor();
    expect(await page.locator('main').innerText()).toMatch(new RegExp(`disconnects Oldest agent.*${other.email}`, 's'));
    await page.getByRole('button', { name: 'Allow' }).click();
    await page.waitForURL(/code=/);
    await token(server, { ...proof, code: new URL(page.url()).searchParams.get('code') ?? '' });
    expect([await statusWith(server, full[0]), await statusWith(server, full[1])]).toEqual([401, 200]);
    expect(await server.dataDir.state.grants.liveOf(shown.user.id, 0)).toEqual([]);
  });
});
