import type { ProviderRequest } from '../../core/dataset/dataset.ts';
import type { Provider } from '../../core/dataset/provider.ts';
import { ProviderError } from '../../core/errors.ts';
import type { Clock } from '../../core/ports/clock.ts';
import { parseNumber } from '../../lib/numbers.ts';
import { DAY, describeDuration, HOUR, MINUTE, nextUtcMidnight, SECOND, toIso, utcDay } from '../../lib/time/time.ts';
import type { StateStore } from '../../store/state/state-store.ts';
import { checkedTarget } from '../public-request.ts';
import { destinationOf } from './moved.ts';
import type { Routing } from './routing.ts';
import { holdSocket, type Subscription } from './socket.ts';
import { type Reply, transfer } from './transport.ts';

const PAUSE_AFTER_BARE_429 = MINUTE;
const LONGEST_PAUSE = DAY;
const LONGEST_QUEUE = HOUR;

/** The provider answered, but not with what was asked for. */
export class HttpError extends ProviderError {
  constructor(
    message: string,
    readonly reply: Reply,
    retryAt: number | undefined,
  ) {
    super(message, { status: reply.status, retryAt });
  }
}

/** Whom a pace or a pause applies to. */
type Party = Pick<Provider, 'id' | 'name' | 'pace'>;

export function partyOf(provider: Provider, { url }: Pick<ProviderRequest, 'url'>): Party {
  if (!provider.manyPublishers) return provider;
  const { host } = new URL(url);
  return { id: `${provider.id}:${host}`, name: host, pace: provider.pace };
}

/** Every request to a provider passes here. It never retries: that is the scheduler's job. */
export class ProviderClient {
  constructor(
    private readonly state: StateStore,
    private readonly routing: Routing,
    private readonly clock: Clock,
    /** Set where a caller is waiting: a request whose turn is further off is refused. */
    private readonly patienceMs = Number.POSITIVE_INFINITY,
  ) {}

  /** Where a request really goes, the mirror aside. */
  addressOf(provider: Provider, { url }: ProviderRequest): string {
    return destinationOf(provider, url, this.routing.prefixes ?? []).url;
  }

  /** Gives a 200, or a 304 to a request with validators; anything else is a `ProviderError`. */
  async send(provider: Provider, request: ProviderRequest, validators: Record<string, string> = {}): Promise<Reply> {
    if (this.routing.offline) throw new ProviderError(`${request.name}: not fetched, because --offline is set.`);
    const { mirror, contact, prefixes = [] } = this.routing;
    const destination = destinationOf(provider, request.url, prefixes);
    const party = partyOf(provider, destination);
    await this.waitForTurn(party, provider);
    const reply = await transfer({
      provider: destination.provider,
      request: { ...request, url: destination.url },
      validators,
      mirror,
      contact,
      pinned: (url) => (destination.mustBePublic(url.host) ? checkedTarget({ url, mirror }) : undefined),
    });
    const { status } = reply;
    if (status === 200 || (status === 304 && Object.keys(validators).length > 0)) return reply;

    const retryAt = this.retryTimeOf(reply);
    if (retryAt !== undefined) await this.state.providerPace.block(party.id, retryAt, this.clock() + LONGEST_PAUSE);
    const pause = retryAt === undefined ? '' : ` It is left alone until ${toIso(retryAt)}.`;
    throw new HttpError(`${request.name}: ${party.name} answered HTTP ${status}.${pause}`, reply, retryAt);
  }

  /** Holds a WebSocket until its signal aborts; any other end is an error. Connecting counts as one request. */
  async listen(provider: Provider, subscription: Subscription): Promise<void> {
    if (this.routing.offline) throw new ProviderError(`${provider.name} is not listened to, because --offline is set.`);
    await this.waitForTurn(provider);
    const destination = destinationOf(provider, subscription.url, this.routing.prefixes ?? []);
    await holdSocket(destination.provider, { ...subscription, url: destination.url }, this.routing);
  }

  private async waitForTurn(party: Party, provider: Party = party): Promise<void> {
    const { id, name, pace } = party;
    await this.refuseIfBlocked(party);
    const now = this.clock();
    const wait = (await this.state.providerPace.of(id)).nextTurnAt - now;
    if (wait > this.patienceMs && wait <= LONGEST_QUEUE) {
      throw new ProviderError(`Too many requests are waiting for ${name}. Try again in ${describeDuration(wait)}.`);
    }
    const perDay = this.routing.dailyCaps?.[provider.id] ?? pace.perDay;
    if (
      perDay !== undefined &&
      !(await this.state.dailyCounts.reserve(`provider:${provider.id}`, utcDay(now), perDay))
    ) {
      throw new ProviderError(`Today's ${perDay} requests to ${provider.name} are spent.`, {
        retryAt: nextUtcMidnight(now),
      });
    }
    const turn = await this.state.providerPace.takeTurn(id, now, pace.gapMs, LONGEST_QUEUE);
    if (turn <= now) return;
    await Bun.sleep(turn - now);
    // A request ahead of this one may have been told to stop.
    await this.refuseIfBlocked(party);
  }

  private async refuseIfBlocked({ id, name }: Party): Promise<void> {
    const { blockedUntil: retryAt } = await this.state.providerPace.of(id);
    const wait = retryAt - this.clock();
    // A longer pause than any that we take is left from a clock that was set back.
    if (wait > 0 && wait <= LONGEST_PAUSE) {
      throw new ProviderError(`${name} asked us to wait until ${toIso(retryAt)}.`, { retryAt });
    }
  }

  private retryTimeOf({ status, headers }: Reply): number | undefined {
    const now = this.clock();
    // OpenSky has a header of its own.
    const header = headers.get('retry-after') ?? headers.get('x-rate-limit-retry-after-seconds') ?? '';
    const seconds = parseNumber(header);
    const asked = seconds === undefined ? Date.parse(header) : now + Math.ceil(seconds) * SECOND;
    if (asked > now) return Math.min(asked, now + LONGEST_PAUSE);
    return status === 429 ? now + PAUSE_AFTER_BARE_429 : undefined;
  }
}
