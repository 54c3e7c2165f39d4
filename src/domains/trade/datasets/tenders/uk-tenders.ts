import { type Static, Type } from '@sinclair/typebox';
import type { Document } from '../../../../core/dataset/document.ts';
import { downloadPages } from '../../../../core/dataset/download-pages.ts';
import { type OptionalField, RawRows } from '../../../../core/dataset/rows.ts';
import { Maybe } from '../../../../core/schema.ts';
import { requireTime } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { distinct } from '../../../../lib/collections.ts';
import { DAY, HOUR, toIso, utcDay } from '../../../../lib/time/time.ts';
import { contractsFinder } from '../../../../providers/uk-contracts-finder.ts';
import { closingAt, moneyOf, type Notice, tenderSource } from './tender-source.ts';

const Text = Maybe(Type.String());
const Classification = Type.Object({ id: Text, description: Text });
const Release = Type.Object({
  ocid: Type.String(),
  date: Type.String(),
  buyer: Maybe(Type.Object({ name: Text })),
  tender: Type.Object({
    title: Type.String(),
    description: Text,
    status: Text,
    procurementMethodDetails: Text,
    classification: Maybe(Classification),
    additionalClassifications: Maybe(Type.Array(Classification)),
    value: Maybe(Type.Object({ amount: Maybe(Type.Number()), currency: Text })),
    tenderPeriod: Maybe(Type.Object({ endDate: Text })),
    documents: Maybe(Type.Array(Type.Object({ documentType: Text, url: Text }))),
  }),
});
const Reply = Type.Object({ releases: RawRows, links: Maybe(Type.Object({ next: Text })) });

const SEARCH = 'https://www.contractsfinder.service.gov.uk/Published/Notices/OCDS/Search';

function toNotice(document: Document, release: Static<typeof Release>, optional: OptionalField): Notice {
  const { ocid, date, buyer, tender } = release;
  const deadline = tender.tenderPeriod?.endDate;
  const classifications = distinct([tender.classification, ...(tender.additionalClassifications ?? [])]);
  return {
    id: ocid,
    officialUrl: tender.documents?.find(({ documentType }) => documentType === 'tenderNotice')?.url ?? undefined,
    countryCode: 'GB',
    title: tender.title,
    description: tender.description ?? undefined,
    buyer: buyer?.name ?? undefined,
    publishedAt: toIso(requireTime(document, date)),
    ...(deadline && optional('deadline', () => closingAt(requireTime(document, deadline)))),
    noticeType: tender.procurementMethodDetails ?? undefined,
    money: moneyOf(tender.value?.amount, tender.value?.currency),
    categoryCodes: classifications.flatMap(({ id }) => id ?? []),
    sectors: classifications.flatMap(({ description }) => description ?? []),
    withdrawn: (tender.status || 'active') !== 'active',
  };
}

/** Releases come newest first, so the first of each `ocid` stands. */
export const ukTenders = tenderSource({
  provider: contractsFinder,
  covers: 'Notices of the past 30 days. Larger contracts are on Find a Tender, which is not collected.',
  proof: { level: 'real', note: 'A search of October 2026, cut to two releases.' },
  every: 3 * HOUR,
  accumulates: true,
  fetch(context) {
    const first = `${SEARCH}?publishedFrom=${utcDay(context.now - 30 * DAY)}T00:00:00&stages=tender&limit=100`;
    return downloadPages(context, {
      maxPages: 10,
      request: (page, next) => ({ name: `releases-${page}.json`, url: next ?? first }),
      nextCursor: (page) => readJson(page, Reply).links?.next,
    });
  },
  read: (document, rows, rules) => ({
    notices: rows.read(document, readJson(document, Reply).releases, {
      ...rules,
      from: Release,
      key: ({ ocid }) => ocid,
      read: (release, optional) => toNotice(document, release, optional),
    }),
  }),
});
