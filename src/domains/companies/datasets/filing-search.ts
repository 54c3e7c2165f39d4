import { type Static, Type } from '@sinclair/typebox';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { MINUTE, utcDay } from '../../../lib/time/time.ts';
import { downloadFromSec, filingUrl, secEdgar } from '../../../providers/sec-edgar.ts';

export interface FilingQuery {
  readonly query: string;
  readonly forms?: string;
  readonly start?: string;
  readonly end?: string;
}

const FIRST_INDEXED_DAY = '2001-01-01';

const Texts = Type.Array(Type.String());
const Hit = Type.Object({
  _id: Maybe(Type.String()),
  _source: Type.Object({
    adsh: Type.String(),
    ciks: Type.Array(Type.String({ pattern: '^[0-9]+$' }), { minItems: 1 }),
    display_names: Texts,
    form: Type.String(),
    file_date: Type.String(),
    items: Maybe(Texts),
  }),
});
const Reply = Type.Object({
  timed_out: Maybe(Type.Boolean()),
  hits: Type.Object({ total: Type.Object({ value: Type.Integer(), relation: Type.String() }), hits: RawRows }),
});

export const FilingHit = Type.Object({
  company: Type.String(),
  cik: Type.String(),
  form: Type.String(),
  fileDate: Type.String(),
  items: Texts,
  url: Type.String(),
  accession: Type.String(),
});

function toHit({ _id, _source: hit }: Static<typeof Hit>): Static<typeof FilingHit> {
  const [cik = ''] = hit.ciks;
  return {
    // Two spaces set the tickers and the CIK apart from the name.
    company: cleanText(hit.display_names[0]?.split('  (')[0] ?? '', 150),
    cik,
    form: hit.form,
    fileDate: hit.file_date,
    items: hit.items ?? [],
    url: filingUrl(cik, hit.adsh, _id?.split(':')[1]),
    accession: hit.adsh,
  };
}

export const filingSearch = defineLookup({
  id: 'sec-edgar/search',
  covers: 'Full-text search of filings since 2001. The SEC does not document it.',
  provider: secEdgar,
  proof: { level: 'real', note: 'Two searches of 19 April 2025, from bellingcat/EDGAR.' },
  schema: Type.Object({ results: Type.Array(FilingHit), total: Type.Integer() }),
  keepFor: 15 * MINUTE,
  example: { query: 'tanker' } as FilingQuery,
  inDemo: 'the word "tanker"',
  async fetch({ query, forms, start, end }, context) {
    const parameters = new URLSearchParams({
      q: query,
      ...(forms && { forms }),
      ...((start || end) && {
        dateRange: 'custom',
        startdt: start ?? FIRST_INDEXED_DAY,
        enddt: end ?? utcDay(context.now),
      }),
    });
    const name = `${[query, forms, start, end].filter(Boolean).join(' ').toLowerCase().replace(/\W+/g, '-').slice(0, 60)}.json`;
    return [await downloadFromSec(context, name, `https://efts.sec.gov/LATEST/search-index?${parameters}`)];
  },
  parse(documents, _, { rows }) {
    const document = soleDocument(documents);
    const { timed_out, hits } = readJson(document, Reply);
    if (timed_out) throw unreadable(document, 'the search timed out before it was whole.');
    // A hit is one document of a filing.
    const found = rows.read(document, hits.hits, { from: Hit, key: ({ _id }) => _id, read: toHit });
    const results = distinctBy(found, ({ accession }) => accession);
    const note = hits.total.relation === 'eq' ? undefined : 'More documents match than the SEC counts.';
    return { data: { results, total: hits.total.value }, observedAt: undefined, note };
  },
  countRows: ({ results }) => results.length,
});
