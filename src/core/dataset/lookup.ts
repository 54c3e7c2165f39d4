import type { Static, TSchema } from '@sinclair/typebox';
import type { Fetcher, ParseContext } from './dataset.ts';
import type { Document } from './document.ts';
import type { Parsed } from './parsed.ts';
import type { Supplied } from './provider.ts';

export interface LookupContext extends Fetcher {
  readonly now: number;
}

/** What we ask a provider during a call, because no schedule could cover every question. It has no past. */
export interface Lookup<T = unknown, Q = unknown> extends Supplied {
  readonly kind: 'lookup';
  readonly id: string;
  readonly schema: TSchema;
  /** How long, in ms, equal queries share one reply. Queries are compared as JSON. */
  readonly keepFor: number;
  /** How old `observedAt` may be, in ms. */
  readonly maxContentAge?: number;
  /** A query that `seeds/` has a reply for. */
  readonly example: Q;
  /** What `seeds/` has replies for, as a caller would ask it. It ends the sentence "It has one for…". */
  readonly inDemo: string;
  fetch(query: Q, context: LookupContext): Promise<readonly Document[]>;
  parse(documents: readonly Document[], query: Q, context: Pick<ParseContext<T>, 'now' | 'rows'>): Parsed<T>;
  countRows(data: T): number;
}

export function defineLookup<S extends TSchema, Q>(
  lookup: Omit<Lookup<Static<S>, Q>, 'kind' | 'schema'> & { readonly schema: S },
): Lookup<Static<S>, Q> {
  return { kind: 'lookup', ...lookup };
}
