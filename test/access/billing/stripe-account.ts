import Stripe from 'stripe';
import { randomHex } from '../../../src/lib/hash.ts';
import { DAY, SECOND } from '../../../src/lib/time/time.ts';
import type { Json } from '../../support/calls.ts';
import type { TestServer } from '../../support/server.ts';
import { standIn } from '../../support/stand-in.ts';
import type { StripeMock } from '../../support/stripe-mock.ts';

export const SIGNING_SECRET = 'whsec_example';
const PERIOD = (30 * DAY) / SECOND;

/**
 * Gives stripe-mock a memory, and plays the pages that it lacks. Every request of ours passes its checks, and every
 * object is one that it made: only ids, states and times are set here.
 */
export class StripeAccount {
  readonly url = standIn((request) => this.answer(request).catch((error) => this.refuse(error))).url;
  readonly refusals: string[] = [];
  readonly subscriptions: Json[] = [];
  sendsWebhooks = true;
  server!: TestServer;
  private readonly customers = new Set<string>();
  private readonly sessions = new Map<string, Json>();

  constructor(private readonly mock: StripeMock) {}

  /** Gives where the browser goes next. */
  async pay(checkoutUrl: string): Promise<string> {
    const session = this.sessions.get(checkoutUrl.split('/').at(-1) ?? '');
    if (session.status !== 'open') throw new Error(`This session is ${session.status}.`);
    const { customer, price } = session;
    const subscription = await this.mock.ask(
      'POST',
      '/v1/subscriptions',
      `customer=${customer}&items[0][price]=${price}`,
    );
    const created = Math.floor(this.server.access.clock() / SECOND);
    const [item] = subscription.items.data;
    Object.assign(subscription, { id: `sub_${randomHex(8)}`, status: 'active', created, cancel_at_period_end: false });
    Object.assign(item, { current_period_start: created, current_period_end: created + PERIOD });
    item.price.id = price;
    this.subscriptions.push(subscription);
    session.status = 'complete';
    await this.announce('customer.subscription.created', subscription);
    await this.announce('checkout.session.completed', session);
    return session.success_url;
  }

  /** Moves the clock to the end of the newest subscription's period, and does what Stripe then does. */
  async endPeriod(status: 'active' | 'past_due' = 'active'): Promise<void> {
    const subscription = this.subscriptions.at(-1);
    const [item] = subscription.items.data;
    const end = item.current_period_end;
    this.server.advance(end * SECOND - this.server.access.clock());
    if (subscription.cancel_at_period_end) return this.update({ status: 'canceled' });
    Object.assign(item, { current_period_start: end, current_period_end: end + PERIOD });
    return this.update({ status });
  }

  update(changes: Json): Promise<void> {
    const subscription = Object.assign(this.subscriptions.at(-1), changes);
    return this.announce(
      `customer.subscription.${changes.status === 'canceled' ? 'deleted' : 'updated'}`,
      subscription,
    );
  }

  async deleteCustomer(id: string): Promise<void> {
    this.customers.delete(id);
    for (const subscription of this.subscriptions) if (subscription.customer === id) subscription.status = 'canceled';
    await this.announce('customer.deleted', await this.mock.ask('GET', `/v1/customers/${id}`));
  }

  private async announce(type: string, object: Json): Promise<void> {
    if (!this.sendsWebhooks) return;
    const payload = JSON.stringify({ ...(await this.mock.ask('GET', '/v1/events/evt_1')), type, data: { object } });
    const signature = await Stripe.webhooks.generateTestHeaderStringAsync({ payload, secret: SIGNING_SECRET });
    const sending = { as: null, path: '/api/billing/stripe', headers: { 'stripe-signature': signature } };
    const { status, text } = await this.server.post(payload, sending);
    if (status !== 200) throw new Error(`${type} got HTTP ${status}: ${text}`);
  }

  private refuse({ message }: Error): Response {
    this.refusals.push(message);
    return Response.json({ error: { type: 'invalid_request_error', message } }, { status: 400 });
  }

  private async answer(request: Request): Promise<Response> {
    const { pathname, search, searchParams } = new URL(request.url);
    const { method, headers } = request;
    if (!pathname.startsWith('/api.stripe.com/')) return this.page(method, pathname);
    const [path, body] = [pathname.replace('/api.stripe.com', ''), await request.text()];
    const sample = await this.mock.ask(method, path + search, body, headers);
    return Response.json(this.remember(`${method} ${path}`, body ? new URLSearchParams(body) : searchParams, sample));
  }

  private remember(call: string, fields: URLSearchParams, sample: Json): Json {
    const customer = fields.get('customer');
    if (customer !== null && !this.customers.has(customer)) throw new Error(`No such customer: '${customer}'`);
    const list = (objects: Json[], isWanted: (status: string) => boolean): Json => ({
      ...sample,
      data: objects.filter((object) => object.customer === customer && isWanted(object.status)),
    });
    const id = randomHex(8);
    switch (call) {
      case 'POST /v1/customers':
        this.customers.add(`cus_${id}`);
        return { ...sample, id: `cus_${id}` };
      case 'POST /v1/checkout/sessions': {
        const own = { id, url: `${this.url}/pay/${id}`, status: 'open', price: fields.get('line_items[0][price]') };
        return this.sessions.set(id, { ...sample, ...own }).get(id);
      }
      case 'GET /v1/checkout/sessions':
        return list([...this.sessions.values()], (status) => status === fields.get('status'));
      case 'GET /v1/subscriptions':
        return list(this.subscriptions, (status) => status !== 'canceled');
      case 'POST /v1/billing_portal/sessions':
        this.sessions.set(id, sample);
        return { ...sample, url: `${this.url}/cancel/${id}` };
      default: {
        const expired = call.match(/^POST \/v1\/checkout\/sessions\/(\w+)\/expire$/)?.[1];
        if (!expired) throw new Error(`${call} is not played here.`);
        return Object.assign(this.sessions.get(expired), { status: 'expired' });
      }
    }
  }

  private async page(method: string, pathname: string): Promise<Response> {
    const [, action, id = ''] = pathname.split('/');
    if (method === 'GET') {
      return new Response(`<form method="post"><button>${action}</button></form>`, {
        headers: { 'content-type': 'text/html' },
      });
    }
    if (action === 'pay') return Response.redirect(await this.pay(pathname), 303);
    await this.update({ cancel_at_period_end: true });
    return Response.redirect(this.sessions.get(id).return_url, 303);
  }
}
