import { Type } from '@sinclair/typebox';
import { defineDerived, defineSource, soleInput } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { readJson, readText } from '../../../formats/documents.ts';
import { cleanText, fold } from '../../../lib/text/text.ts';
import { DAY } from '../../../lib/time/time.ts';
import { downloadFromSec, paddedCik, secEdgar } from '../../../providers/sec-edgar.ts';

const Reply = Type.Record(Type.String({ pattern: '^[0-9]+$' }), Type.Unknown(), { additionalProperties: false });
const Name = Type.String({ minLength: 1 });
const Row = Type.Object({ cik_str: Type.Integer(), ticker: Name, title: Name });

export interface Registrant {
  readonly cik: string;
  readonly ticker: string;
  readonly name: string;
}

export const secTickers = defineSource({
  id: 'sec-edgar/tickers',
  covers: 'Listed registrants.',
  provider: secEdgar,
  proof: { level: 'real', note: 'The first 1,000 tickers of May 2024, from dgunning/edgartools.' },
  domain: 'companies',
  /** One row for each ticker, the largest companies first. */
  schema: Type.Array(Type.Object({ cik: Type.String(), ticker: Type.String(), name: Type.String() })),
  every: DAY,
  maxFetchAge: 14 * DAY,
  health: { minRows: 5000, maxShrink: 0.2 },
  fetch: async (context) => [
    await downloadFromSec(context, 'company_tickers.json', 'https://www.sec.gov/files/company_tickers.json'),
  ],
  claims: (document) => readText(document).includes('"cik_str"'),
  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, Object.values(readJson(document, Reply)), {
      from: Row,
      key: ({ ticker }) => ticker,
      read: ({ cik_str, ticker, title }) => ({
        cik: paddedCik(cik_str),
        ticker: cleanText(ticker, 12),
        name: cleanText(title, 150),
      }),
    });
    return { data, observedAt: undefined };
  },
  countRows: (rows) => rows.length,
});

/** The SEC writes a share class with a dash, where exchanges use a dot or a slash. */
export const tickerKey = (ticker: string): string => ticker.toUpperCase().replace(/^\$/, '').replace(/[./ ]/g, '-');

/** Without case, punctuation, "the" or a state such as `/DE/`. */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/\s*\/\s*[a-z]{2,3}\/?$/, '')
    .replace(/[.'’]/g, '')
    .replaceAll('&', ' and ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .replace(/^the | the$/, '')
    .replace(/\b(corp|inc|co)(oration|orporated|mpany)$/, '$1')
    .replace(/\blimited$/, 'ltd');
}

export const registrants = defineDerived({
  id: 'registrants',
  inputs: { tickers: secTickers },
  derive({ tickers }) {
    const rows: readonly Registrant[] = soleInput(tickers).data;
    return {
      byTicker: Map.groupBy(rows, ({ ticker }) => tickerKey(ticker)),
      byName: Map.groupBy(rows, ({ name }) => nameKey(name)),
    };
  },
});
