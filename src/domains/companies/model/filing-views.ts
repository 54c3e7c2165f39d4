import { type Static, type TObject, Type } from '@sinclair/typebox';
import { InvalidArguments } from '../../../core/errors.ts';
import { DayArgument, normalised } from '../../../core/operation/argument-types.ts';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { EpochMs } from '../../../core/schema.ts';
import { quote } from '../../../lib/text/text.ts';
import { filingUrl } from '../../../providers/sec-edgar.ts';
import { currentReports } from '../datasets/current-reports.ts';
import { FilingHit, filingSearch } from '../datasets/filing-search.ts';
import { ITEM_CODES, itemOf } from './filing-items.ts';

export const queryArgument = Type.String({ description: 'Words or "a phrase".', maxLength: 300 });
export const searchArguments = {
  forms: Type.Optional(
    normalised(Type.String({ description: 'As in 8-K,10-K.', maxLength: 200 }), (text) => ({
      value: text
        .toUpperCase()
        .replace(/\s*[,;]\s*/g, ',')
        .replace(/\b(\d+)([KQF])\b/g, '$1-$2'),
    })),
  ),
  start_date: Type.Optional(DayArgument()),
  end_date: Type.Optional(DayArgument()),
};

export const itemArgument = Type.Optional(
  normalised(Type.String({ description: '8-K item, as in 5.02.' }), (text) => {
    const code = text.replace(/^item\s*/i, '');
    return ITEM_CODES.includes(code)
      ? { value: code }
      : { problem: `${quote(text)} is not an item of Form 8-K. They are ${ITEM_CODES.join(', ')}.` };
  }),
);

export const Search = Type.Object({
  results: Type.Array(FilingHit),
  total: Type.Optional(Type.Integer({ description: 'Matching documents; a filing can have several.' })),
  fetchedAtMs: Type.Optional(EpochMs),
  unavailable: Type.Boolean(),
});
export const NO_SEARCH = { results: [], unavailable: true };

export async function searchFilings(
  {
    query,
    forms,
    start_date: start,
    end_date: end,
    limit,
  }: Static<TObject<typeof searchArguments>> & { query: string; limit: number },
  context: OperationContext,
): Promise<Static<typeof Search>> {
  if (start && end && end < start)
    throw new InvalidArguments([{ field: 'end_date', description: 'It is before start_date.' }]);
  const reading = await context.lookUp(filingSearch, { query, forms, start, end });
  if (!reading.ok) return NO_SEARCH;
  const { results, total } = reading.data;
  return {
    results: context.take(filingSearch, results, limit),
    total,
    fetchedAtMs: reading.fetchedAt,
    unavailable: false,
  };
}

export const Events = Type.Object({
  events: Type.Array(
    Type.Object({
      company: Type.String(),
      cik: Type.String(),
      form: Type.String(),
      accession: Type.String(),
      filedAtMs: EpochMs,
      items: Type.Array(Type.Object({ code: Type.String(), description: Type.String() })),
      url: Type.String(),
    }),
  ),
  fetchedAtMs: Type.Optional(EpochMs),
  unavailable: Type.Boolean(),
});
export const NO_EVENTS = { events: [], unavailable: true };

export function materialEvents(
  { item_code: code, cik, limit }: { item_code?: string; cik?: string; limit: number },
  context: OperationContext,
): Static<typeof Events> {
  const reading = context.read(currentReports);
  if (!reading.ok) return NO_EVENTS;
  const matches = reading.data.filter(
    (report) => (!code || report.items.includes(code)) && (!cik || report.cik === cik),
  );
  const events = context.take(currentReports, matches, limit).map((report) => ({
    ...report,
    items: report.items.map((item) => ({ code: item, description: itemOf(item).description })),
    url: filingUrl(report.cik, report.accession),
  }));
  return { events, fetchedAtMs: reading.fetchedAt, unavailable: false };
}
