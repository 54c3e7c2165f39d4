import { Refusal } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Limits, Plan } from '../../core/operation/plans.ts';
import { networkOf } from '../../lib/addresses.ts';
import { sha256 } from '../../lib/hash.ts';
import type { Consent } from '../../store/state/oauth-grants.ts';
import type { User } from '../../store/state/users.ts';
import { orStoreDown, type Setup } from '../context.ts';
import { loadLimits, planOf, upgradeAdvice } from '../quota/plans.ts';
import { RateLimiter } from '../quota/rate-limiter.ts';
import type { Grants } from './grants.ts';
import { ACCOUNT_DISABLED } from './sessions.ts';

const FAILED_KEYS_PER_MINUTE = 60;
const ALLOWANCE_READS_PER_MINUTE = 192;

export interface Credentials {
  readonly bearer?: string;
  readonly key?: string;
  readonly address: string;
}

/** Whose a credential is. An operator's has no user. */
interface Owner {
  readonly id: string;
  readonly user?: User;
  readonly limits: Record<Plan, Limits>;
}

/** Decides who is calling, and whether they may. A change applies to the next request. */
export class Doorkeeper {
  private readonly limiter = new RateLimiter();

  constructor(
    private readonly setup: Setup,
    private readonly grants: Grants,
  ) {}

  /** A credential that is offered must be good: a bad one is never treated as anonymous. */
  identify(credentials: Credentials): Promise<Caller> {
    return orStoreDown(this.lookUp(credentials));
  }

  async callerOf(user: User, address: string): Promise<Caller> {
    return this.asCaller({ id: `user:${user.id}`, user, limits: await loadLimits(this.setup.state) }, address);
  }

  requireCredential({ plan }: Caller): void {
    if (plan !== 'anonymous') return;
    const { publicUrl } = this.setup;
    const nextStep = `Sign in with OAuth at ${publicUrl}/mcp/signin, or send an API key in the X-WorldMonitor-Key header. The operator of this server gives out accounts.`;
    throw new Refusal('no-credential', `This needs a credential. ${nextStep}`, {
      data: {
        reason: 'no-account',
        nextStep,
        upgradeUrl: `${publicUrl}/account`,
        setupUrl: `${publicUrl}/mcp-server.md`,
      },
    });
  }

  /** A free account has the tools marked for it, and the public routes. */
  requirePlan(caller: Caller, { name, access }: Pick<Operation, 'name' | 'access'>): void {
    if (access === 'free' || access === 'public') return;
    const { plan, account } = caller;
    const advice = upgradeAdvice(caller, this.setup.publicUrl);
    if (account?.isDisabled) {
      throw new Refusal('forbidden', ACCOUNT_DISABLED, {
        data: { reason: 'upgrade-required', nextStep: ACCOUNT_DISABLED, upgradeUrl: advice.upgradeUrl },
      });
    }
    if (plan !== 'free' || access === 'free-account') return;
    const nextStep = `Tell the user that they can upgrade at ${advice.upgradeUrl}. Trying again will not help.`;
    // People read the message too, in the console.
    const message = `${name} needs a paid plan, and this account is free. Plans are at ${advice.upgradeUrl}.`;
    throw new Refusal('forbidden', message, {
      data: { reason: 'upgrade-required', nextStep, ...advice },
    });
  }

  /** Counts a request against the caller's per-minute limit. */
  throttle({ id, plan, limits, account }: Caller, operation?: Operation): void {
    const bucket = operation?.kind === 'tool' ? operation.rateBucket : undefined;
    const isAnonymousSources = bucket === 'sources' && plan === 'anonymous';
    const isAllowanceRead = bucket === 'allowance' && account !== undefined && limits.perMinute !== null;
    const ownLimit = isAnonymousSources ? this.setup.settings.sourcesPerMinute : ALLOWANCE_READS_PER_MINUTE;
    const rateLimit =
      isAnonymousSources || isAllowanceRead
        ? this.limiter.exceeded(`${bucket}:${id}`, ownLimit)
        : this.limiter.exceeded(id, limits.perMinute);
    if (!rateLimit) return;
    const message = `The limit of ${rateLimit.limit} requests a minute is reached. Try again in ${rateLimit.retryAfterSeconds} s.`;
    throw new Refusal(isAnonymousSources ? 'limit-reached' : 'too-fast', message, { rateLimit });
  }

  private async lookUp({ bearer, key, address }: Credentials): Promise<Caller> {
    const { state } = this.setup;
    if (bearer !== undefined) {
      const grant = await this.grants.behind(bearer);
      const owner = grant && (await state.recall(`grant:${grant.id}`, () => this.ownerOf(grant)));
      if (owner)
        return { ...this.asCaller(owner, address), isChatGpt: grant.redirectUri.startsWith('https://chatgpt.com/') };
      throw this.badCredential(
        address,
        'The bearer token is unknown, expired or revoked. An API key goes in the X-WorldMonitor-Key header.',
      );
    }
    if (key !== undefined) {
      const hash = sha256(key);
      const owner = await state.recall(`key:${hash}`, async () => {
        const stored = await state.keys.findLive(hash);
        return stored && this.ownerOf({ userId: stored.userId, keyId: stored.id });
      });
      if (owner) return this.asCaller(owner, address);
      throw this.badCredential(address, 'The API key is unknown or has been revoked.');
    }
    const { anonymous: limits } = await state.recall('limits', () => loadLimits(state));
    return { id: `address:${networkOf(address)}`, plan: 'anonymous', limits, address };
  }

  private async ownerOf({ userId, keyId }: Pick<Consent, 'userId' | 'keyId'>): Promise<Owner | undefined> {
    const { state } = this.setup;
    const limits = await loadLimits(state);
    if (userId === null) return { id: `key:${keyId}`, limits };
    const user = await state.users.byId(userId);
    return user && { id: `user:${user.id}`, user, limits };
  }

  /** A plan can lapse without a write, so it is judged on each request. */
  private asCaller({ id, user, limits }: Owner, address: string): Caller {
    if (!user) return { id, plan: 'operator', limits: limits.operator, address };
    const plan = planOf(user, this.setup.clock());
    const account = { id: user.id, email: user.email, isDisabled: user.disabledAt !== null };
    return { id, plan, limits: limits[plan], address, account };
  }

  private badCredential(address: string, message: string): Refusal {
    const rateLimit = this.limiter.exceeded(`failed:${networkOf(address)}`, FAILED_KEYS_PER_MINUTE);
    if (!rateLimit) return new Refusal('bad-credential', message);
    return new Refusal('limit-reached', `${message} Too many bad credentials have come from this address.`, {
      rateLimit,
    });
  }
}

/** For what only an account has. */
export function accountOf({ account }: Caller, what: string): NonNullable<Caller['account']> {
  if (account) return account;
  throw new Refusal(
    'not-applicable',
    `An operator key has no account, and so no ${what}. Use an account's credential.`,
  );
}
