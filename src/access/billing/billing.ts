import { ApiError, InvalidArguments } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import { type AccountPlan, OFFER_NAMES, OFFERS, type Offer } from '../../core/operation/plans.ts';
import type { Checkout } from '../../core/ports/services.ts';
import { newSecret, sha256 } from '../../lib/hash.ts';
import { MINUTE, SECOND } from '../../lib/time/time.ts';
import type { User } from '../../store/state/users.ts';
import type { Accounts } from '../accounts/accounts.ts';
import { accountOf } from '../auth/authorizer.ts';
import { type AccessContext, orStoreDown } from '../context.ts';
import { livePlansOf } from '../quota/plans.ts';
import type { PaymentProvider } from './payment-provider.ts';
import { StripeBilling } from './stripe.ts';
import { UpgradeRequests } from './upgrade-requests.ts';

const PENDING_FOR = 15 * MINUTE;
const CHECKOUT_WINDOW = 10 * MINUTE;
const CHECKOUTS_IN_WINDOW = 5;

const familyOf = (plan: AccountPlan): string => plan.split('_')[0] ?? plan;

/** A second checkout would be charged beside the first. Stripe's portal changes the subscription instead. */
export function isPaidForFamily({ billedPlan }: User, offer: Offer): boolean {
  return billedPlan !== null && familyOf(billedPlan) === familyOf(OFFERS[offer]);
}

export class Billing {
  readonly requests: UpgradeRequests;
  readonly stripe: StripeBilling | undefined;
  readonly offers: readonly Offer[];
  private readonly paymentProvider: PaymentProvider;

  constructor(
    private readonly context: AccessContext,
    private readonly accounts: Accounts,
  ) {
    const { stripe } = context.settings;
    this.requests = new UpgradeRequests(context, accounts);
    this.stripe = stripe && new StripeBilling(context, stripe);
    this.paymentProvider = this.stripe ?? this.requests;
    this.offers = OFFER_NAMES.filter((offer) => !stripe || stripe.prices[offer]);
  }

  /** `isOnAccountPage` lets a user have another plan of a family that an admin gave them. */
  async startUpgrade(caller: Caller, offer: Offer, isOnAccountPage = false): Promise<Checkout> {
    const { email } = accountOf(caller, 'plan to upgrade');
    if (!this.offers.includes(offer)) {
      const description = `This server does not sell ${offer}. It sells ${this.offers.join(', ')}.`;
      throw new InvalidArguments([{ field: 'plan', description }]);
    }
    const { state, clock, publicUrl, settings } = this.context;
    const secret = newSecret();
    const current = (): Promise<User> => orStoreDown(this.accounts.named(email));
    await orStoreDown(this.countCheckout(await current(), offer, secret));
    const unsettledAt = await this.paymentProvider.settle(await current());
    const user = await current();
    this.refuseIfHeld(user, OFFERS[offer], isOnAccountPage && !isPaidForFamily(user, offer));
    if (unsettledAt !== undefined && clock() - unsettledAt < PENDING_FOR) {
      const nextStep = 'Wait for it to be settled, or try again in 15 minutes.';
      throw new ApiError('not-applicable', `A payment or request of this account is under way. ${nextStep}`, {
        data: { reason: 'payment-in-progress', nextStep },
      });
    }
    const checkoutUrl = await this.paymentProvider.checkoutUrl(user, offer, secret);
    await orStoreDown(state.users.change(user.id, { termsAcceptedAt: clock() }));
    const terms = settings.termsUrl ?? `${publicUrl}/terms`;
    return {
      checkoutUrl,
      plan: offer,
      nextStep: `${this.paymentProvider.nextStep} This request accepts the terms at ${terms}.`,
    };
  }

  private refuseIfHeld(user: User, wanted: AccountPlan, mayChangeWithinFamily: boolean): void {
    const covers = (held: AccountPlan): boolean =>
      held === 'enterprise' || (mayChangeWithinFamily ? held === wanted : familyOf(held) === familyOf(wanted));
    const plan = livePlansOf(user, this.context.clock()).find(covers);
    if (!plan) return;
    const nextStep = `It can be changed at ${this.context.publicUrl}/account.`;
    throw new ApiError('not-applicable', `This account already has the plan ${plan}. ${nextStep}`, {
      data: { reason: 'already-subscribed', subscription: { plan }, nextStep },
    });
  }

  /** Refused attempts count too, since each one asks Stripe. */
  private async countCheckout({ id: userId }: User, offer: Offer, secret: string): Promise<void> {
    const { state, clock } = this.context;
    const now = clock();
    const times = { createdAt: now, changedAt: now };
    const upgrade = {
      id: Bun.randomUUIDv7(),
      linkHash: sha256(secret),
      userId,
      offer,
      state: 'started',
      ...times,
    } as const;
    if (await state.upgrades.addWithinLimit(upgrade, now - CHECKOUT_WINDOW, CHECKOUTS_IN_WINDOW)) return;
    const oldest = (await state.upgrades.of(userId))[CHECKOUTS_IN_WINDOW - 1]?.createdAt ?? now;
    const retryAfterSeconds = Math.ceil((oldest + CHECKOUT_WINDOW - now) / SECOND);
    const message = `An account can start ${CHECKOUTS_IN_WINDOW} checkouts in 10 minutes. Try again in ${retryAfterSeconds} s.`;
    throw new ApiError('limit-reached', message, {
      data: { reason: 'checkout-rate-limited' },
      rateLimit: { limit: CHECKOUTS_IN_WINDOW, windowSeconds: CHECKOUT_WINDOW / SECOND, retryAfterSeconds },
    });
  }
}
