import type Stripe from 'stripe';
import { InputError, Refusal } from '../../core/errors.ts';
import { bestPlan, OFFER_NAMES, OFFERS, type Offer } from '../../core/plans.ts';
import { sha256 } from '../../lib/hash.ts';
import { DAY, newest, SECOND } from '../../lib/time.ts';
import { stripeClient } from '../../outbound/stripe.ts';
import type { User } from '../../store/state/users.ts';
import { audit } from '../audit.ts';
import type { StripeSettings } from '../settings.ts';
import type { Setup } from '../setup.ts';
import type { Till } from './billing.ts';

/** Covers a late webhook, and Stripe's first retries of a failed renewal. */
const GRACE = 3 * DAY;

async function orCheckoutDown<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Refusal('store-down', 'The payment service cannot be used just now. Try again shortly.', { cause });
  }
}

/** Until when an item is paid for. One that is past due has moved on to a period that has not been paid. */
function paidUntil({ status }: Stripe.Subscription, item: Stripe.SubscriptionItem): number | undefined {
  if (status === 'active' || status === 'trialing') return item.current_period_end * SECOND + GRACE;
  return status === 'past_due' ? item.current_period_start * SECOND + GRACE : undefined;
}

export class StripeBilling implements Till {
  readonly nextStep =
    'Give the user checkoutUrl, where they pay in their browser. The plan then applies without signing in again.';
  private client: Promise<Stripe> | undefined;
  private readonly syncing = new Map<string, Promise<unknown>>();

  constructor(
    private readonly setup: Setup,
    private readonly settings: StripeSettings,
  ) {}

  settle({ stripeCustomer }: User): Promise<number | undefined> {
    return orCheckoutDown(async () => (stripeCustomer === null ? undefined : this.syncInTurn(stripeCustomer)));
  }

  checkoutUrl(user: User, offer: Offer, secret: string): Promise<string> {
    return orCheckoutDown(async () => {
      const back = `${this.setup.publicUrl}/account`;
      const { url } = await (await this.stripe()).checkout.sessions.create(
        {
          mode: 'subscription',
          customer: await this.customerOf(user),
          client_reference_id: user.id,
          line_items: [{ price: this.settings.prices[offer], quantity: 1 }],
          success_url: back,
          cancel_url: back,
        },
        { idempotencyKey: sha256(secret) },
      );
      if (!url) throw new Error('Stripe made a Checkout session without a URL.');
      return url;
    });
  }

  portalUrl(user: User): Promise<string> {
    return orCheckoutDown(async () => {
      const session = { customer: await this.customerOf(user), return_url: `${this.setup.publicUrl}/account` };
      return (await (await this.stripe()).billingPortal.sessions.create(session)).url;
    });
  }

  /** An event only says whose subscriptions to read again, so repeats and any order come to the same end. */
  async receive(payload: string, signature: string): Promise<void> {
    const { webhooks } = await this.stripe();
    const event = await webhooks.constructEventAsync(payload, signature, this.settings.webhookSecret).catch(() => {
      throw new InputError('The Stripe-Signature is missing, wrong or too old.');
    });
    const { object } = event.data;
    const customer = event.type === 'customer.deleted' ? event.data.object.id : Reflect.get(object, 'customer');
    if (typeof customer === 'string') await orCheckoutDown(() => this.syncInTurn(customer));
  }

  private stripe(): Promise<Stripe> {
    this.client ??= stripeClient(this.settings.key, this.setup.routing.mirror);
    return this.client;
  }

  private async customerOf({ id, email, verifiedAt, stripeCustomer }: User): Promise<string> {
    if (stripeCustomer !== null) return stripeCustomer;
    // With this key, two checkouts at once make one customer.
    const options = { idempotencyKey: `customer-${id}` };
    // Without an address, Checkout asks the payer for one.
    const details = { email: verifiedAt === null ? undefined : email, metadata: { account: id } };
    const customer = await (await this.stripe()).customers.create(details, options);
    await this.setup.state.users.change(id, { stripeCustomer: customer.id });
    return customer.id;
  }

  /** One at a time for a customer, so that an older reading is never written over a newer one. */
  private syncInTurn(customer: string): Promise<number | undefined> {
    const sync = (): Promise<number | undefined> => this.sync(customer);
    const turn = (this.syncing.get(customer) ?? Promise.resolve()).then(sync, sync).finally(() => {
      if (this.syncing.get(customer) === turn) this.syncing.delete(customer);
    });
    this.syncing.set(customer, turn);
    return turn;
  }

  /** Gives the time of the newest subscription whose first payment is unsettled. */
  private async sync(customer: string): Promise<number | undefined> {
    const { state, clock } = this.setup;
    const user = await state.users.byStripeCustomer(customer);
    if (!user) return undefined;
    const { data: subscriptions } = await (await this.stripe()).subscriptions.list({ customer, limit: 100 });
    const paid = subscriptions.flatMap((subscription) =>
      subscription.items.data.flatMap((item) => {
        const offer = OFFER_NAMES.find((name) => this.settings.prices[name] === item.price.id);
        const until = paidUntil(subscription, item) ?? 0;
        return offer && until > clock() ? [{ plan: OFFERS[offer], until }] : [];
      }),
    );
    const billedPlan = paid.length > 0 ? bestPlan(paid.map(({ plan }) => plan)) : null;
    const billedUntil = newest(paid.filter(({ plan }) => plan === billedPlan).map(({ until }) => until)) ?? null;
    await state.users.change(user.id, { billedPlan, billedUntil });
    if (billedPlan !== user.billedPlan) {
      await audit(this.setup, { name: 'Stripe' }, 'plan changed', user.email, billedPlan ?? 'subscription ended');
    }
    return newest(subscriptions.filter(({ status }) => status === 'incomplete').map(({ created }) => created * SECOND));
  }
}
