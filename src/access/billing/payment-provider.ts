import type { Offer } from '../../core/operation/plans.ts';
import type { User } from '../../store/state/users.ts';

/** How a plan is come by: paid for in Stripe, or asked of an admin. */
export interface PaymentProvider {
  readonly nextStep: string;
  /** Brings the account's plan up to date, and gives the time of its latest unsettled payment or request. */
  settle(user: User): Promise<number | undefined>;
  /** `secret` identifies this one checkout. */
  checkoutUrl(user: User, offer: Offer, secret: string): Promise<string>;
}
