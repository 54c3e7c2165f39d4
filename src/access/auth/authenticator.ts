import { ApiError, DatabaseLost } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Limits, Plan } from '../../core/operation/plans.ts';
import { networkOf } from '../../lib/addresses.ts';
import { sha256 } from '../../lib/hash.ts';
import type { Consent } from '../../store/state/oauth-grants.ts';
import type { RateLimiter } from '../../store/state/rate-limiter.ts';
import type { User } from '../../store/state/users.ts';
import { type AccessContext, orStoreDown } from '../context.ts';
import { DEFAULT_LIMITS, loadLimits, planOf } from '../quota/plans.ts';
import type { Grants } from './grants.ts';

const FAILED_KEYS_PER_MINUTE = 60;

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

/** Decides who is calling. A change applies to the next request, and on another node within a second. */
export class Authenticator {
  private readonly failures: RateLimiter;
  /** As last read, for when the database is lost. */
  private anonymousLimits = DEFAULT_LIMITS.anonymous;

  constructor(
    private readonly context: AccessContext,
    private readonly grants: Grants,
  ) {
    this.failures = context.state.rateLimiter('bad credentials');
  }

  /** A credential that is offered must be good: a bad one is never treated as anonymous. */
  identify({ bearer, key, address }: Credentials): Promise<Caller> {
    if (bearer !== undefined) return orStoreDown(this.bearerOf(bearer, address));
    return orStoreDown(key === undefined ? this.anonymousAt(address) : this.holderOf(key, address));
  }

  async callerOf(user: User, address: string): Promise<Caller> {
    return this.asCaller({ id: `user:${user.id}`, user, limits: await loadLimits(this.context.state) }, address);
  }

  private async bearerOf(token: string, address: string): Promise<Caller> {
    const grant = await this.grants.behind(token);
    const owner = grant && (await this.context.state.cached(`grant:${grant.id}`, () => this.ownerOf(grant)));
    if (owner)
      return { ...this.asCaller(owner, address), isChatGpt: grant.redirectUri.startsWith('https://chatgpt.com/') };
    return this.refuse(
      address,
      'The bearer token is unknown, expired or revoked. An API key goes in the X-WorldMonitor-Key header.',
    );
  }

  private async holderOf(key: string, address: string): Promise<Caller> {
    const hash = sha256(key);
    const owner = await this.context.state.cached(`key:${hash}`, () => this.ownerOfKey(hash));
    return owner ? this.asCaller(owner, address) : this.refuse(address, 'The API key is unknown or has been revoked.');
  }

  private async anonymousAt(address: string): Promise<Caller> {
    const { state } = this.context;
    try {
      this.anonymousLimits = (await state.cached('limits', () => loadLimits(state))).anonymous;
    } catch (error) {
      if (!(error instanceof DatabaseLost)) throw error;
    }
    return { id: `address:${networkOf(address)}`, plan: 'anonymous', limits: this.anonymousLimits, address };
  }

  private async ownerOfKey(hash: string): Promise<Owner | undefined> {
    const stored = await this.context.state.keys.findLive(hash);
    return stored && this.ownerOf({ userId: stored.userId, keyId: stored.id });
  }

  private async ownerOf({ userId, keyId }: Pick<Consent, 'userId' | 'keyId'>): Promise<Owner | undefined> {
    const { state } = this.context;
    const limits = await loadLimits(state);
    if (userId === null) return { id: `key:${keyId}`, limits };
    const user = await state.users.byId(userId);
    return user && { id: `user:${user.id}`, user, limits };
  }

  /** A plan can lapse without a write, so it is judged on each request. */
  private asCaller({ id, user, limits }: Owner, address: string): Caller {
    if (!user) return { id, plan: 'operator', limits: limits.operator, address };
    const plan = planOf(user, this.context.clock());
    const account = { id: user.id, email: user.email, isDisabled: user.disabledAt !== null };
    return { id, plan, limits: limits[plan], address, account };
  }

  private async refuse(address: string, message: string): Promise<never> {
    const rateLimit = await this.failures.exceeded(networkOf(address), FAILED_KEYS_PER_MINUTE);
    if (!rateLimit) throw new ApiError('bad-credential', message);
    throw new ApiError('limit-reached', `${message} Too many bad credentials have come from this address.`, {
      rateLimit,
    });
  }
}
