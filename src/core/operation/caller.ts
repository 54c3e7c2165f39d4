import type { Limits, Plan } from './plans.ts';

export interface Caller {
  /** Whom limits are counted against: an account, an operator key, or the network of an anonymous caller. */
  readonly id: string;
  readonly plan: Plan;
  readonly limits: Limits;
  readonly address: string;
  /** Set whichever of its credentials an account used. */
  readonly account?: { readonly id: string; readonly email: string; readonly isDisabled: boolean };
  /** Whether the token was granted to ChatGPT, whose rules forbid some tools. */
  readonly isChatGpt?: boolean;
}

/** Someone who runs a command on the data folder can read it anyway. */
export const LOCAL_OPERATOR: Caller = {
  id: 'local',
  plan: 'operator',
  limits: { daily: null, perMinute: null, windows: null },
  address: 'local',
};
