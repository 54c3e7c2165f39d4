import { expect, test } from 'bun:test';
import { COMMAND_LINE } from '../../../src/access/accounts/audit.ts';
import { DAY, MINUTE, utcDay } from '../../../src/lib/time/time.ts';
import { addAccount, allowanceOf, resultOf, type TestAccount } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { until } from '../../support/commands.ts';
import { mailbox } from '../../support/mailbox.ts';
import { bearer, connect } from '../../support/oauth.ts';
import { PlainBrowser } from '../../support/plain-browser.ts';
import { type Sending, testServer } from '../../support/server.ts';

const { mail, messages } = await mailbox();
const server = await testServer({ mail });
const upgrade = async (plan: string, sending: Sending): Promise<Json> =>
  resultOf(await server.call('start_upgrade', { plan }, sending));

test('the user asks, an admin approves, and the same credential has the plan', async () => {
  const free = await addAccount(server, 'free');
  const { checkoutUrl } = await upgrade('pro_business_monthly', free);
  expect((await server.access.accounts.named(free.email)).termsAcceptedAt).toBeNumber();
  expect((await new PlainBrowser(server.url).fillIn(checkoutUrl, 'Ask for this plan')).html).toContain('yet to decide');
  expect((await allowanceOf(server, free)).limit).toBe(5);
  expect((await upgrade('pro_annual', free)).data.reason).toBe('payment-in-progress');

  const admin = await new PlainBrowser(server.url).signIn((await addAccount(server, 'pro', 'admin')).email);
  const waiting = await admin.open('/admin/upgrades');
  await admin.submit(waiting, 'Approve');
  expect((await allowanceOf(server, free)).limit).toBe(250);
  expect((await admin.submit(waiting, 'Decline')).html).toContain('no longer waiting');
  expect(await upgrade('pro_monthly', free)).toMatchObject({ code: -32002, data: { reason: 'already-subscribed' } });
  expect((await upgrade('api_starter', free)).checkoutUrl).toStartWith(`${server.url}/upgrade?`);
});

test('the account page can ask for another plan of the same family, and an unused link expires', async () => {
  const browser = await new PlainBrowser(server.url).signIn((await addAccount(server, 'pro')).email);
  const { location } = await browser.fillIn('/account', 'Continue', { offer: 'pro_business_annual' });
  expect((await browser.open(location ?? '')).html).toContain('pro_business_annual');
  server.advance(DAY + MINUTE);
  expect((await browser.open(location ?? '')).status).toBe(400);
});

/** An account whose request is the only one waiting, and an admin's browser. */
async function asking(offer: string): Promise<{ account: TestAccount; admin: PlainBrowser }> {
  const account = await addAccount(server, 'free');
  await new PlainBrowser(server.url).fillIn((await upgrade(offer, account)).checkoutUrl, 'Ask for this plan');
  return {
    account,
    admin: await new PlainBrowser(server.url).signIn((await addAccount(server, 'pro', 'admin')).email),
  };
}

test('an end that has passed is refused, today too, and changes nothing', async () => {
  const { account, admin } = await asking('pro_monthly');
  for (const until of ['2001-01-01', utcDay(server.access.clock())]) {
    for (const refused of [
      await admin.fillIn('/admin/upgrades', 'Approve', { until }),
      await admin.fillIn(`/admin/user?email=${account.email}`, 'Save plan', { plan: 'pro', until }),
    ]) {
      expect(refused).toMatchObject({ status: 400, html: expect.stringContaining('which has passed') });
    }
  }
  expect(await server.access.accounts.named(account.email)).toMatchObject({ plan: 'free', planUntil: null });
  await admin.fillIn('/admin/upgrades', 'Approve', { until: '2999-01-01' });
  expect((await allowanceOf(server, account)).limit).toBe(50);
});

test.each([
  ['enterprise', ''],
  ['pro', '2999-01-01'],
] as const)('an old request takes nothing from one who has since got %s', async (plan, until) => {
  const { account, admin } = await asking('pro_monthly');
  await server.access.accounts.setPlan(account.user, plan, null, COMMAND_LINE);
  expect((await admin.fillIn('/admin/upgrades', 'Approve', { until })).html).toContain('would give them less');
  await admin.fillIn('/admin/upgrades', 'Decline');
  expect(await server.access.accounts.named(account.email)).toMatchObject({ plan, planUntil: null });
});

test('a declined request is shown to its account and to admins, and is mailed', async () => {
  const { account, admin } = await asking('api_starter');
  const { html } = await admin.fillIn('/admin/upgrades', 'Decline', { until: 'anything' });
  expect(html).toMatch(new RegExp(`No request is waiting.*Decided.*${account.email}.*?api_starter.*?declined`, 's'));
  const member = await new PlainBrowser(server.url).signIn(account.email);
  expect((await member.open('/account')).html).toContain('declined your request for api_starter');
  expect(await until(() => messages.find((text) => text.includes(account.email)))).toContain('has declined');
});

test('five checkouts in ten minutes, even when sent at once', async () => {
  const free = await addAccount(server, 'free');
  const replies = await Promise.all(
    Array.from({ length: 8 }, () => server.call('start_upgrade', { plan: 'pro_monthly' }, free)),
  );
  expect(new Set(replies.flatMap((reply) => resultOf(reply).checkoutUrl ?? [])).size).toBe(5);
  const refused = replies.find(({ status }) => status === 429);
  expect(refused?.body.error).toMatchObject({ code: -32029, data: { reason: 'checkout-rate-limited' } });
  expect(Number(refused?.headers.get('retry-after'))).toBeWithin(500, 601);
  server.advance(10 * MINUTE);
  expect((await upgrade('pro_monthly', free)).plan).toBe('pro_monthly');
});

test('for ChatGPT the tool does not exist', async () => {
  const { email, as } = await addAccount(server, 'free');
  const chatGpt = bearer(await connect(server, email, { redirect_uri: 'https://chatgpt.com/connector/oauth/abc123' }));
  expect((await server.rpc('tools/list', {}, { as })).text).toContain('"name":"start_upgrade"');
  expect((await server.rpc('tools/list', {}, chatGpt)).text).not.toContain('start_upgrade');
  const described = resultOf(await server.call('describe_tool', { tool_name: 'start_upgrade' }, chatGpt));
  expect([described.error, described.available.includes('start_upgrade')]).toEqual(['unknown_tool', false]);
  expect(await upgrade('pro_monthly', chatGpt)).toMatchObject({
    code: -32602,
    message: 'Unknown tool "start_upgrade".',
  });
  await server.call('get_natural_disasters', {}, chatGpt);
  await server.dataDir.state.planLimits.set({ plan: 'free', period: 'daily', calls: 1 });
  expect((await server.call('get_natural_disasters', {}, chatGpt)).text).not.toContain('start_upgrade');
});
