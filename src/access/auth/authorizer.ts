import { ApiError, DatabaseLost } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Operation, Tool } from '../../core/operation/operation.ts';
import type { Plan } from '../../core/operation/plans.ts';
import { LocalRateLimiter, type RateLimiter } from '../../store/state/rate-limiter.ts';
import type { AccessContext } from '../context.ts';
import { upgradeAdvice } from '../quota/plans.ts';
import { ACCOUNT_DISABLED } from './sessions.ts';

const ALLOWANCE_READS_PER_MINUTE = 192;

/** Decides whether a caller may do something, and may do it now. */
export class Authorizer {
  private readonly limiter: RateLimiter;
  /** Whoever needs no credential is still served without the database, and so learns that it is lost. */
  private readonly withoutDatabase = new LocalRateLimiter();

  constructor(private readonly context: AccessContext) {
    this.limiter = context.state.rateLimiter('calls');
  }

  requireCredential({ plan }: Caller): void {
    if (plan !== 'anonymous') return;
    const { publicUrl } = this.context;
    const nextStep = `Sign in with OAuth at ${publicUrl}/mcp/signin, or send an API key in the X-WorldMonitor-Key header. The operator of this server gives out accounts.`;
    throw new ApiError('no-credential', `This needs a credential. ${nextStep}`, {
      data: {
        reason: 'no-account',
        nextStep,
        upgradeUrl: `${publicUrl}/account`,
        setupUrl: `${publicUrl}/mcp-server.md`,
      },
    });
  }

  /** A free account has the tools marked for it, and the public routes. */
  requirePlan(
    caller: Caller,
    { name, access, planFeature }: Pick<Operation, 'name' | 'access'> & Pick<Tool, 'planFeature'>,
  ): void {
    if (access === 'free' || access === 'public') return;
    const { plan, account } = caller;
    const lacksFeature = planFeature && plan !== 'operator' && !planFeature.plans.includes(plan);
    if (!account?.isDisabled && !lacksFeature && (plan !== 'free' || access === 'free-account')) return;
    const advice = upgradeAdvice(caller, this.context.publicUrl);
    if (account?.isDisabled) {
      throw new ApiError('forbidden', ACCOUNT_DISABLED, {
        data: { reason: 'upgrade-required', nextStep: ACCOUNT_DISABLED, upgradeUrl: advice.upgradeUrl },
      });
    }
    const nextStep = `Tell the user that they can upgrade at ${advice.upgradeUrl}. Trying again will not help.`;
    if (lacksFeature) {
      const message = `${name} needs one of the plans ${planFeature.plans.join(', ')}. Plans are at ${advice.upgradeUrl}.`;
      throw new ApiError('forbidden', message, {
        data: { reason: 'upgrade-required', planFeature: planFeature.name, nextStep, ...advice },
      });
    }
    // People read the message too, in the console.
    const message = `${name} needs a paid plan, and this account is free. Plans are at ${advice.upgradeUrl}.`;
    throw new ApiError('forbidden', message, {
      data: { reason: 'upgrade-required', nextStep, ...advice },
    });
  }

  /** Counts a request against the caller's per-minute limit. Without one there is nothing to wait for. */
  throttle({ id, plan, limits, account }: Caller, operation?: Operation): Promise<void> | undefined {
    const bucket = operation?.kind === 'tool' ? operation.rateBucket : undefined;
    if (bucket === 'sources' && plan === 'anonymous')
      return this.count(`${bucket}:${id}`, this.context.settings.sourcesPerMinute, plan, 'limit-reached');
    if (limits.perMinute === null) return undefined;
    return bucket === 'allowance' && account
      ? this.count(`${bucket}:${id}`, ALLOWANCE_READS_PER_MINUTE, plan)
      : this.count(id, limits.perMinute, plan);
  }

  private async count(subject: string, limit: number, plan: Plan, kind: ApiError['kind'] = 'too-fast'): Promise<void> {
    const rateLimit = await this.limiter.exceeded(subject, limit).catch((error: unknown) => {
      if (plan === 'anonymous' && error instanceof DatabaseLost) return this.withoutDatabase.exceeded(subject, limit);
      throw error;
    });
    if (!rateLimit) return;
    const message = `The limit of ${rateLimit.limit} requests a minute is reached. Try again in ${rateLimit.retryAfterSeconds} s.`;
    throw new ApiError(kind, message, { rateLimit });
  }
}

/** For what only an account has. */
export function accountOf({ account }: Caller, what: string): NonNullable<Caller['account']> {
  if (account) return account;
  throw new ApiError(
    'not-applicable',
    `An operator key has no account, and so no ${what}. Use an account's credential.`,
  );
}
