import { expect, test } from 'bun:test';
import { COMMAND_LINE } from '../../../src/access/accounts/audit.ts';
import { DAY, MINUTE } from '../../../src/lib/time/time.ts';
import { addAccount, allowanceOf, resultOf, type TestAccount } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { PlainBrowser } from '../../support/plain-browser.ts';
import { type Received, testServer } from '../../support/server.ts';
import { standIn } from '../../support/stand-in.ts';

const SIGNING_SECRET = 'whsec_example';
const subscriptions: Json[] = [];
const sessions: URLSearchParams[] = [];
let isDown = false;

/** Stripe's documented API, as far as we use it. A list leaves out cancelled subscriptions. */
const stripe = standIn(async (request) => {
  const { pathname, searchParams } = new URL(request.url);
  const form = new URLSearchParams(await request.text());
  if (isDown || request.headers.get('authorization') !== 'Bearer sk_test_example') {
    return Response.json(
      { error: { type: 'api_error', message: 'No.' } },
      { status: 500, headers: { 'stripe-should-retry': 'false' } },
    );
  }
  switch (`${request.method} ${pathname.replace('/api.stripe.com/v1/', '')}`) {
    case 'POST customers':
      return Response.json({ object: 'customer', id: `cus_${form.get('metadata[account]')}` });
    case 'GET checkout/sessions':
      return Response.json({ object: 'list', has_more: false, data: [] });
    case 'POST checkout/sessions':
      return Response.json({ object: 'checkout.session', url: `https://checkout.example/${sessions.push(form)}` });
    case 'POST billing_portal/sessions':
      return Response.json({
        object: 'billing_portal.session',
        url: `https://billing.example/${form.get('customer')}`,
      });
    case 'GET subscriptions': {
      const data = subscriptions.filter(
        ({ customer, status }) => customer === searchParams.get('customer') && status !== 'canceled',
      );
      return Response.json({ object: 'list', has_more: false, data });
    }
    default:
      return Response.json({ error: { type: 'invalid_request_error' } }, { status: 404 });
  }
});
const server = await testServer({
  stripe: {
    key: 'sk_test_example',
    webhookSecret: SIGNING_SECRET,
    prices: { pro_monthly: 'price_pro', pro_business_monthly: 'price_more' },
  },
  app: { routing: { offline: false, mirror: stripe.url } },
});

const upgrade = (account: TestAccount, plan = 'pro_monthly'): Promise<Received> =>
  server.call('start_upgrade', { plan }, account);
const limitOf = async (account: TestAccount): Promise<number> => (await allowanceOf(server, account)).limit;

async function subscribe(status: string): Promise<{ account: TestAccount; subscription: Json }> {
  const account = await addAccount(server, 'free');
  await upgrade(account);
  const created = Math.floor(server.access.clock() / 1000);
  const item = { price: { id: 'price_pro' }, current_period_start: created, current_period_end: created + 30 * 86_400 };
  const subscription = {
    object: 'subscription',
    customer: `cus_${account.user.id}`,
    status,
    created,
    items: { data: [item] },
  };
  subscriptions.push(subscription);
  return { account, subscription };
}

async function notify(type: string, object: object, { secret = SIGNING_SECRET, age = 0 } = {}): Promise<number> {
  const payload = JSON.stringify({ id: 'evt_1', object: 'event', type, data: { object } });
  const at = Math.floor(Date.now() / 1000) - age;
  const signature = new Bun.CryptoHasher('sha256', secret).update(`${at}.${payload}`).digest('hex');
  const sending = { as: null, path: '/api/billing/stripe', headers: { 'stripe-signature': `t=${at},v1=${signature}` } };
  return (await server.post(payload, sending)).status;
}

test("a checkout is for the caller's own customer and the plan's price", async () => {
  const account = await addAccount(server, 'free');
  expect(resultOf(await upgrade(account)).checkoutUrl).toStartWith('https://checkout.example/');
  expect(Object.fromEntries(sessions.at(-1) ?? [])).toMatchObject({
    mode: 'subscription',
    customer: `cus_${account.user.id}`,
    'line_items[0][price]': 'price_pro',
    success_url: `${server.url}/account/billing`,
  });
  expect(resultOf(await upgrade(account, 'api_starter')).message).toContain(
    'It sells pro_monthly, pro_business_monthly.',
  );
  const browser = await new PlainBrowser(server.url).signIn(account.email);
  expect((await browser.fillIn('/account', 'Manage billing')).location?.href).toBe(
    `https://billing.example/cus_${account.user.id}`,
  );
});

test('forged and old webhooks change nothing', async () => {
  const { account, subscription } = await subscribe('active');
  expect(await notify('customer.subscription.created', subscription, { secret: 'whsec_guess' })).toBe(400);
  expect(await notify('customer.subscription.created', subscription, { age: 600 })).toBe(400);
  expect((await server.post({}, { as: null, path: '/api/billing/stripe' })).status).toBe(400);
  expect(await limitOf(account)).toBe(5);
});

test('webhooks may repeat, and come in any order', async () => {
  const { account, subscription } = await subscribe('active');
  const whileActive = structuredClone(subscription);
  const replies = await Promise.all(
    [1, 2, 3].map(() => notify('checkout.session.completed', { customer: subscription.customer })),
  );
  expect([replies, await limitOf(account)]).toEqual([[200, 200, 200], 50]);
  const changes = (await server.dataDir.state.auditLog.list(99)).filter(
    ({ actor, subject }) => actor === 'Stripe' && subject === account.email,
  );
  expect(changes).toHaveLength(1);
  await expect(
    server.access.accounts.delete(await server.access.accounts.named(account.email), COMMAND_LINE),
  ).rejects.toThrow('Cancel it');

  subscription.items.data[0].price.id = 'price_more';
  await notify('customer.subscription.updated', subscription);
  expect(await limitOf(account)).toBe(250);
  subscription.status = 'canceled';
  await notify('customer.subscription.deleted', subscription);
  await notify('customer.subscription.created', whileActive);
  expect(await limitOf(account)).toBe(5);
});

test('a payment under way, or made and not yet announced, stops a second checkout', async () => {
  const { account, subscription } = await subscribe('incomplete');
  expect(resultOf(await upgrade(account)).data.reason).toBe('payment-in-progress');
  server.advance(15 * MINUTE);
  expect(resultOf(await upgrade(account)).checkoutUrl).toBeString();
  subscription.status = 'active';
  expect(resultOf(await upgrade(account)).data.reason).toBe('already-subscribed');
});

test.each([
  ['active', 33],
  ['past_due', 3],
])('with no further word, a subscription that is %s lapses after %d days', async (status, days) => {
  const { account, subscription } = await subscribe(status);
  await notify('customer.subscription.updated', subscription);
  server.advance(days * DAY - MINUTE);
  expect(await limitOf(account)).toBe(50);
  server.advance(MINUTE);
  expect(await limitOf(account)).toBe(5);
});

test('while Stripe is down, checkouts and webhooks get 503 and plans stay', async () => {
  const { account, subscription } = await subscribe('active');
  await notify('invoice.paid', subscription);
  isDown = true;
  const { status, headers, body } = await upgrade(await addAccount(server, 'free'));
  expect([status, body.error.code, headers.get('retry-after')]).toEqual([503, -32603, '5']);
  expect([await notify('invoice.paid', subscription), await limitOf(account)]).toEqual([503, 50]);
  isDown = false;
});
