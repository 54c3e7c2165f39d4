import { Type } from '@sinclair/typebox';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { sum } from '../../../lib/collections.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text/text.ts';
import { MINUTE } from '../../../lib/time/time.ts';
import { downloadFromSec, filingUrl, paddedCik, secEdgar } from '../../../providers/sec-edgar.ts';
import { isCurrentReport } from '../model/filing-items.ts';

const FILINGS_KEPT = 20;
const REPORTS_KEPT = 50;

const Text = Maybe(Type.String());
const Row = Type.Object({
  accession: Type.String({ minLength: 1 }),
  form: Type.String({ minLength: 1 }),
  day: Type.String({ pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$' }),
  items: Text,
  file: Text,
  description: Text,
});
const Reply = Type.Object({
  cik: Type.String(),
  sicDescription: Text,
  description: Text,
  website: Text,
  addresses: Maybe(
    Type.Object({ business: Maybe(Type.Object({ city: Text, stateOrCountryDescription: Text, country: Text })) }),
  ),
  filings: Type.Object({
    recent: Type.Object({
      accessionNumber: RawRows,
      filingDate: RawRows,
      form: RawRows,
      items: RawRows,
      primaryDocument: Maybe(RawRows),
      primaryDocDescription: Maybe(RawRows),
    }),
    files: Type.Array(Type.Object({ filingCount: Type.Integer() })),
  }),
});

export const Filing = Type.Object({
  form: Type.String(),
  fileDate: Type.String(),
  description: Type.Optional(Type.String()),
  url: Type.String(),
  items: Type.Array(Type.String()),
});

/** Insiders' trades and banks' note offerings, which would fill the list. */
const isRoutine = (form: string): boolean => /^([345]|144|424B2|FWP)(\/A)?$/.test(form);

export const submissions = defineLookup({
  id: 'sec-edgar/submissions',
  covers:
    "A company's profile and filings, without insiders' trades (forms 3, 4, 5 and 144) and note offerings (424B2, FWP).",
  provider: secEdgar,
  proof: { level: 'real', note: "Apple's whole reply of 5 March 2026, from dgunning/edgartools." },
  schema: Type.Object({
    description: Type.Optional(Type.String()),
    location: Type.Optional(Type.String()),
    website: Type.Optional(Type.String()),
    totalFilings: Type.Integer(),
    recentFilings: Type.Array(Filing),
    currentReports: Type.Array(Filing),
  }),
  keepFor: 15 * MINUTE,
  example: { cik: '0009900001' },
  inDemo: 'the ticker DEMO',
  fetch: async ({ cik }, context) => [
    await downloadFromSec(context, `CIK${cik}.json`, `https://data.sec.gov/submissions/CIK${cik}.json`),
  ],
  parse(documents, { cik }, { rows }) {
    const document = soleDocument(documents);
    const reply = readJson(document, Reply);
    if (paddedCik(reply.cik) !== cik) throw unreadable(document, 'it is of another company.');
    const { recent, files } = reply.filings;
    const raws = recent.accessionNumber.map((accession, at) => ({
      accession,
      form: recent.form[at],
      day: recent.filingDate[at],
      items: recent.items[at],
      file: recent.primaryDocument?.[at],
      description: recent.primaryDocDescription?.[at],
    }));
    const filings = rows.read(document, raws, {
      from: Row,
      key: ({ accession }) => accession,
      read: ({ accession, form, day, items, file, description }) => ({
        form: cleanText(form, 20),
        fileDate: day,
        description: optionalText(description),
        url: filingUrl(cik, accession, file ?? undefined),
        items: items?.match(/\b\d\.\d\d\b/g) ?? [],
      }),
    });
    const { city, stateOrCountryDescription, country } = reply.addresses?.business ?? {};
    const data = {
      description: optionalText(reply.description) ?? optionalText(reply.sicDescription),
      location: optionalText([city, stateOrCountryDescription || country].filter(Boolean).join(', ')),
      website: webUrl(reply.website),
      totalFilings: raws.length + sum(files.map(({ filingCount }) => filingCount)),
      recentFilings: filings.filter(({ form }) => !isRoutine(form)).slice(0, FILINGS_KEPT),
      currentReports: filings.filter(({ form }) => isCurrentReport(form)).slice(0, REPORTS_KEPT),
    };
    // A filing made in the evening is dated the next business day, so its date does not date the reply.
    return { data, observedAt: undefined };
  },
  countRows: ({ totalFilings }) => totalFilings,
});
