import type { HistoryFilter, LedgerScope } from '../../core/ports/history.ts';

export type Bindings = Record<string, string | number | null>;

/** Whether a row of `ledger` may be served and had been learned. The domain is each query's own first step. */
export const IS_KNOWN = 'ledger.learned_at <= $asOf AND ledger.dataset NOT IN (SELECT value FROM json_each($barred))';

/** Whether it was then the last word on its record. */
export const IS_CURRENT = `${IS_KNOWN} AND (ledger.superseded_at IS NULL OR ledger.superseded_at > $asOf)`;

export const ASKED_DOMAINS = '(SELECT value FROM json_each($domains))';

export function scopeBindings({ domains, barred, asOf = Number.MAX_SAFE_INTEGER }: LedgerScope): Bindings {
  return { domains: JSON.stringify(domains), barred: JSON.stringify(barred), asOf };
}

/** All that a scope and a `HistoryFilter` ask of a row. */
export const PASSES_FILTER = `${IS_CURRENT} AND ledger.domain IN ${ASKED_DOMAINS} AND ledger.happened_at BETWEEN $from AND $to
  AND ($country IS NULL OR EXISTS (
    SELECT 1 FROM ledger_countries AS named WHERE country = $country AND named.domain = ledger.domain AND named.seq = ledger.seq))`;

export function filterBindings(scope: LedgerScope, filter: HistoryFilter): Bindings {
  const { country = null, from = Number.MIN_SAFE_INTEGER, to = Number.MAX_SAFE_INTEGER } = filter;
  return { ...scopeBindings(scope), country, from, to };
}
