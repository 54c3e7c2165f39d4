import type { ProviderKeys } from '../../core/dataset/provider.ts';
import type { Clock } from '../../core/ports/clock.ts';
import type { SentenceModel } from '../../core/ports/embedder.ts';
import type { Routing } from '../../outbound/downloads/routing.ts';
import type { LateCatalogue } from './run.ts';

export interface CollectOptions {
  readonly catalogue: LateCatalogue;
  readonly routing: Routing;
  readonly keys: ProviderKeys;
  readonly clock: Clock;
  readonly force?: boolean;
  readonly sentenceModel?: SentenceModel;
  /** Set by the server. A stream then stays open, and a run does only what the schedule says is due. */
  readonly isScheduled?: boolean;
  readonly onReply?: (headers: Headers) => void;
  /** Awaited between fetching, which costs little, and parsing. */
  readonly beforeParsing?: () => Promise<void>;
}
