import type { Offer } from '../core/operation/plans.ts';

export interface StripeSettings {
  readonly key: string;
  readonly webhookSecret: string;
  /** Stripe's price ids. An offer without one is not for sale. */
  readonly prices: Readonly<Partial<Record<Offer, string>>>;
}

export interface OidcSettings {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret?: string;
  /** Whether anyone whom the provider signs in gets an account. */
  readonly createsAccounts: boolean;
  /** For providers that check addresses but never send `email_verified`. */
  readonly trustsEmail: boolean;
}

/** A count of `Infinity` is no limit. */
export interface AccessSettings {
  readonly sourcesPerMinute: number;
  readonly authorizePerMinute: number;
  readonly tokenPerMinute: number;
  readonly registerPerMinute: number;
  readonly maxGrants: number;
  readonly refreshGraceMinutes: number;
  readonly anonymousReportsPerHour: number;
  readonly accountReportsPerDay: number;
  readonly siteReportsPerDay: number;
  readonly allowCallback: readonly string[];
  readonly allowSignup: boolean;
  readonly allowPrivateWebhooks: boolean;
  readonly hideIssSupport: boolean;
  readonly termsUrl?: string;
  readonly advisoryUrl?: string;
  readonly mail?: { readonly smtpUrl: string; readonly from: string };
  readonly stripe?: StripeSettings;
  readonly oidc?: OidcSettings;
}

export const DEFAULT_ACCESS_SETTINGS: AccessSettings = {
  sourcesPerMinute: 10,
  authorizePerMinute: 10,
  tokenPerMinute: 10,
  registerPerMinute: 5,
  maxGrants: 5,
  refreshGraceMinutes: 15,
  anonymousReportsPerHour: 5,
  accountReportsPerDay: 30,
  siteReportsPerDay: 500,
  allowCallback: [],
  allowSignup: false,
  allowPrivateWebhooks: false,
  hideIssSupport: false,
};
