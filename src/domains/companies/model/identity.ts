import { Type } from '@sinclair/typebox';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { quote } from '../../../lib/text/text.ts';
import { nameKey, type Registrant, registrants, tickerKey } from '../datasets/registrants.ts';

export interface CompanyQuery {
  readonly ticker?: string;
  readonly name?: string;
}

export const Cik = Type.String({ description: 'Empty if no company was identified.' });
export const Unavailable = Type.Boolean({ description: 'The SEC could not be read.' });

const MOST_SUGGESTED = 5;
const onePerCompany = (rows: readonly Registrant[] = []): Registrant[] => distinctBy(rows, ({ cik }) => cik);

/** The one registrant with this ticker or, without one, this whole name. Near names are suggested, and never taken. */
export function identify(
  { ticker, name = '' }: CompanyQuery,
  context: OperationContext,
): Registrant | 'unknown' | 'unavailable' {
  const reading = context.read(registrants);
  if (!reading.ok) return 'unavailable';
  const { byTicker, byName } = reading.data;
  const key = nameKey(name);
  const [match, rival] = onePerCompany(ticker ? byTicker.get(tickerKey(ticker)) : byName.get(key));
  if (match && !rival) return match;

  const near = key ? [...byName].flatMap(([other, rows]) => (`${other} `.startsWith(`${key} `) ? rows : [])) : [];
  const choices = onePerCompany([...near, ...(byTicker.get(tickerKey(name)) ?? [])]).slice(0, MOST_SUGGESTED);
  const advice =
    choices.length > 0 ? ` Ask by ticker: ${choices.map((row) => `${row.ticker} (${row.name})`).join(', ')}.` : '';
  context.notCovered(
    registrants,
    `${rival ? 'More than one' : 'No'} listed SEC registrant has the ${ticker ? 'ticker' : 'name'} ${quote(ticker ?? name)}.${advice}`,
  );
  return 'unknown';
}
