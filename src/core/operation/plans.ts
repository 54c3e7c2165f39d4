/** From the least to the most. */
export const ACCOUNT_PLANS = ['free', 'pro', 'pro_business', 'api_starter', 'api_business', 'enterprise'] as const;
export type AccountPlan = (typeof ACCOUNT_PLANS)[number];

export const PLANS = ['anonymous', ...ACCOUNT_PLANS, 'operator'] as const;
export type Plan = (typeof PLANS)[number];

/** Null stands for no limit. */
export interface Limits {
  readonly daily: number | null;
  readonly perMinute: number | null;
  /** Bursts of calls in a day. */
  readonly windows: number | null;
}

/** What can be bought or asked for, and the plan that each gives. */
export const OFFERS = {
  pro_monthly: 'pro',
  pro_annual: 'pro',
  pro_business_monthly: 'pro_business',
  pro_business_annual: 'pro_business',
  api_starter: 'api_starter',
  api_starter_annual: 'api_starter',
  api_business: 'api_business',
  api_business_annual: 'api_business',
} as const satisfies Record<string, AccountPlan>;
export type Offer = keyof typeof OFFERS;
export const OFFER_NAMES = Object.keys(OFFERS) as Offer[];

export function isPaid(plan: Plan): boolean {
  return plan !== 'anonymous' && plan !== 'free';
}

export function bestPlan(plans: readonly AccountPlan[]): AccountPlan {
  return ACCOUNT_PLANS.findLast((plan) => plans.includes(plan)) ?? 'free';
}
