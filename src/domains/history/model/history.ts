import { type Static, Type } from '@sinclair/typebox';
import { DOMAIN_NAMES, type DomainName } from '../../../core/dataset/domain-names.ts';
import { type LedgerEntry, SEVERITIES } from '../../../core/dataset/record.ts';
import { InvalidArguments } from '../../../core/errors.ts';
import { CountryArgument } from '../../../core/operation/argument-types.ts';
import type { OperationContext } from '../../../core/operation/operation.ts';
import type { HistoryFilter, LEDGER, SearchQuery } from '../../../core/ports/history.ts';
import { Choice } from '../../../core/schema.ts';
import { round } from '../../../lib/numbers.ts';
import { CoverageStart, coverageOf } from './schemas.ts';

const HistoryRecord = Type.Object({
  id: Type.String(),
  domain: Type.String(),
  resource: Type.String({ description: 'The dataset.' }),
  country: Type.String({ description: 'The one asked for, or the first; empty if none.' }),
  category: Type.String(),
  title: Type.String(),
  summary: Type.String(),
  sourceUrl: Type.String(),
  occurredAt: Type.Integer({ description: 'Epoch ms; 0 where the source gives no time.' }),
  ingestedAt: Type.Integer(),
  score: Type.Number(),
  matchedBy: Type.Optional(
    Choice(['meaning', 'words'], {
      description: "Whether score is a cosine, or the weighted share of the query's words.",
    }),
  ),
  countries: Type.Array(Type.String()),
  publisher: Type.String(),
  severity: Choice(SEVERITIES),
  removed: Type.Optional(Type.Boolean({ description: 'It left its list at ingestedAt.' })),
});

export const subjectArguments = {
  domain: Type.Optional(Choice(DOMAIN_NAMES, { description: 'One domain.' })),
  country: Type.Optional(CountryArgument()),
};

export const periodArguments = {
  from: Type.Optional(Type.Number({ description: 'Epoch ms, on occurredAt.' })),
  to: Type.Optional(Type.Number({ description: 'Epoch ms.' })),
};

export const historyFields = {
  records: Type.Array(HistoryRecord),
  partial: Type.Boolean({ description: 'More may match.' }),
  upstreamUnavailable: Type.Boolean({ description: 'Always false: a failed read is an error.' }),
  coverageStart: CoverageStart,
};

const SearchAnswer = Type.Object({
  ...historyFields,
  method: Choice(['semantic', 'lexical']),
  note: Type.Optional(Type.String()),
});
export const searchFields = SearchAnswer.properties;

export interface HistoryArguments extends HistoryFilter {
  readonly domain?: DomainName;
}

/** Read as milliseconds, any time in seconds since 1973 falls in 1970 and would silently match all or nothing. */
const looksLikeSeconds = (time: number): boolean => time > 1e8 && time < 1e10;

/** Clients of the hosted routes send 0 for a bound that they do not want. */
export function filterOf({ country, from, to, limit }: HistoryArguments): HistoryFilter {
  for (const [field, time = 0] of Object.entries({ from, to })) {
    if (looksLikeSeconds(time))
      throw new InvalidArguments([{ field, description: 'Give epoch milliseconds, not seconds.' }]);
  }
  if (from && to && from > to) throw new InvalidArguments([{ field: 'from', description: 'It is later than to.' }]);
  return { country, from: from || undefined, to: to || undefined, limit };
}

export function historyRecord({ op, record }: LedgerEntry, country: string | undefined): Static<typeof HistoryRecord> {
  const { id, domain, category, title, summary, publisher, severity } = record;
  return {
    id,
    domain,
    resource: record.dataset,
    country: country ?? record.countries[0] ?? '',
    category,
    title,
    summary,
    sourceUrl: record.url ?? '',
    occurredAt: record.occurredAt ?? 0,
    ingestedAt: record.learnedAt,
    score: 0,
    countries: [...record.countries],
    publisher,
    severity,
    ...(op === 'removed' && { removed: true }),
  };
}

export async function searchHistory(
  question: Pick<SearchQuery, 'text' | 'floors'>,
  args: HistoryArguments,
  context: OperationContext<typeof LEDGER>,
): Promise<Static<typeof SearchAnswer>> {
  const scope = context.coverage(args.domain && [args.domain]);
  const { hits, hasMore, method, caveat } = await context.services.history.search(scope, {
    ...question,
    ...filterOf(args),
  });
  return {
    records: hits.map(({ entry, score, by }) => ({
      ...historyRecord(entry, args.country),
      score: round(score, 4),
      matchedBy: by,
    })),
    partial: hasMore || caveat !== undefined,
    upstreamUnavailable: false,
    method,
    ...(caveat && { note: caveat }),
    ...coverageOf(scope),
  };
}
