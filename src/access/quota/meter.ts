import { ApiError } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Allowance } from '../../core/ports/services.ts';
import { DAY, nextUtcMidnight, SECOND, toIso, utcDay } from '../../lib/time/time.ts';
import { WINDOW_IDLE_GAP } from '../../store/state/counters.ts';
import { accountOf } from '../auth/authorizer.ts';
import { type AccessContext, orStoreDown } from '../context.ts';
import { upgradeAdvice } from './plans.ts';

const WARN_AT_SHARE = 0.8;

export interface LimitNotice {
  readonly level: 'near' | 'spent';
  readonly text: string;
}

export function limitNotice(used: number, limit: number | null): LimitNotice | undefined {
  if (limit === null || used < limit * WARN_AT_SHARE) return undefined;
  return used < limit
    ? { level: 'near', text: `You have used ${used} of today's ${limit} calls. The count starts again at 00:00 UTC.` }
    : { level: 'spent', text: `Today's ${limit} calls are spent. Further calls are refused until 00:00 UTC.` };
}

/** The daily allowance. It follows the account, whichever credential is used. */
export class Meter {
  constructor(private readonly context: AccessContext) {}

  /** Takes one call from the caller's allowance, and gives the means to put it back. */
  reserve(caller: Caller): Promise<() => Promise<void>> | undefined {
    const { id, limits, account } = caller;
    if (!account && limits.daily === null && limits.windows === null) return undefined;
    const { state, clock, sendMail, log } = this.context;
    const now = clock();
    return orStoreDown(state.allowances.reserve(id, now, limits)).then((used) => {
      if (used === undefined) return this.refuse(caller, now);
      if (sendMail) this.mailNotice(caller, used, now).catch((err: unknown) => log.error({ err }, 'notice not sent'));
      return () => orStoreDown(state.allowances.release(id, now));
    });
  }

  async allowanceOf(caller: Caller): Promise<Allowance> {
    accountOf(caller, 'allowance');
    const { daily, windows } = caller.limits;
    const now = this.context.clock();
    const usage = await orStoreDown(this.context.state.allowances.usage(caller.id, now));
    // After a downgrade the count can be over the new limit.
    const used = Math.min(usage.used, daily ?? usage.used);
    const windowsUsed = Math.min(usage.windows, windows ?? 0);
    const closesAt = Math.min(usage.lastAt + WINDOW_IDLE_GAP, nextUtcMidnight(now));
    const active = usage.windowCalls > 0 && closesAt > now;
    return {
      access: caller.plan === 'free' ? 'free-account' : 'subscription',
      used,
      limit: daily,
      remaining: daily === null ? null : daily - used,
      resetsAt: toIso(nextUtcMidnight(now)),
      requestWindows:
        windows === null
          ? null
          : {
              used: windowsUsed,
              limit: windows,
              remaining: windows - windowsUsed,
              idleGapMs: WINDOW_IDLE_GAP,
              active,
              expiresAt: active ? toIso(closesAt) : null,
            },
      sharedWithRestApi: false,
    };
  }

  private async refuse(caller: Caller, now: number): Promise<never> {
    const { id, plan, limits } = caller;
    const { daily, windows } = limits;
    const { state, publicUrl } = this.context;
    const { used } = await orStoreDown(state.allowances.usage(id, now));
    const isOutOfCalls = windows === null || (daily !== null && used >= daily);
    const limit = (isOutOfCalls ? daily : windows) ?? 0;
    const advice = upgradeAdvice(caller, publicUrl);
    const remedy = advice.recommendedPlan ? `upgrade at ${advice.upgradeUrl}` : 'ask the operator to raise the limit';
    const nextStep = `Wait until 00:00 UTC, or ${remedy}.`;
    const spent = isOutOfCalls ? 'calls' : 'request windows (runs of calls less than 15 minutes apart)';
    throw new ApiError('limit-reached', `Today's ${limit} ${spent} are spent. ${nextStep}`, {
      data: {
        reason: plan === 'free' ? 'allowance-exhausted' : 'quota-exceeded',
        nextStep,
        ...advice,
        limit,
        sharedWithRestApi: false,
      },
      rateLimit: {
        limit,
        windowSeconds: DAY / SECOND,
        retryAfterSeconds: Math.ceil((nextUtcMidnight(now) - now) / SECOND),
      },
    });
  }

  /** At most one of each level a day. A free account gets none, nor does an address that may be a stranger's. */
  private async mailNotice({ id, plan, limits, account }: Caller, used: number, now: number): Promise<void> {
    const { state, sendMail, publicUrl } = this.context;
    const notice = plan !== 'free' ? limitNotice(used, limits.daily) : undefined;
    if (!notice || !account || !(await state.dailyCounts.reserve(`notice:${notice.level}:${id}`, utcDay(now), 1)))
      return;
    if ((await state.users.byId(account.id))?.verifiedAt === null) return;
    await sendMail?.({
      to: account.email,
      subject: `Your worldmonitor allowance is ${notice.level === 'near' ? 'nearly ' : ''}spent`,
      text: `${notice.text}\n\nNothing extra is charged, and your plan does not change by itself. Usage and plans: ${publicUrl}/account`,
    });
  }
}
