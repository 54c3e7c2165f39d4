import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { cleanText, optionalText } from '../../../lib/text/text.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, newest, parseIso, utcDay } from '../../../lib/time/time.ts';
import { usaSpending } from '../../../providers/usaspending.ts';

const WINDOW = 14 * DAY;
const AWARDS = 50;
const CONTRACT_TYPES = ['A', 'B', 'C', 'D'];

const Row = Type.Object({
  'Award ID': Type.String({ minLength: 1 }),
  'Award Amount': Type.Number(),
  'Recipient Name': Maybe(Type.String()),
  'Awarding Agency': Maybe(Type.String()),
  Description: Maybe(Type.String()),
  'Start Date': Maybe(Type.String()),
  'Base Obligation Date': Maybe(Type.String()),
});

export const Award = Type.Object({
  id: Type.String(),
  recipientName: Type.Optional(Type.String()),
  amount: Type.Number({ description: 'Dollars obligated.' }),
  agency: Type.Optional(Type.String()),
  description: Type.Optional(Type.String()),
  startDate: Type.Optional(Type.String()),
  awardType: Type.String(),
});

export const federalAwards = defineSource({
  id: 'usaspending',
  covers:
    'The 50 largest new US contracts of 14 days. Most defence contracts are missing, as they are published 90 days late.',
  provider: usaSpending,
  proof: {
    level: 'none',
    note: 'Its fields and filters agree with the contract of May 2026 in fedspendingtransparency/usaspending-api.',
  },
  domain: 'economy',
  schema: Type.Object({
    awards: Type.Array(Award),
    periodStart: Type.Optional(Type.String()),
    periodEnd: Type.Optional(Type.String()),
  }),
  every: 12 * HOUR,
  maxFetchAge: 2 * DAY,
  maxContentAge: businessDays(8, US_HOLIDAYS),
  health: { minRows: 1, maxShrink: 0.5, datesMayRegress: true },
  fetch: async ({ download, now }) => [
    await download({
      name: 'awards.json',
      url: 'https://api.usaspending.gov/api/v2/search/spending_by_award/',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({
        filters: {
          award_type_codes: CONTRACT_TYPES,
          // Otherwise any amendment brings back an old contract, with its lifetime total.
          time_period: [{ start_date: utcDay(now - WINDOW), end_date: utcDay(now), date_type: 'new_awards_only' }],
        },
        fields: Object.keys(Row.properties),
        sort: 'Award Amount',
        order: 'desc',
        limit: AWARDS,
      }),
    }),
  ],
  parse(documents, { now, byHand, rows }) {
    const document = soleDocument(documents);
    const results = rows.read(document, readJson(document, Type.Object({ results: RawRows })).results, {
      from: Row,
      key: (row) => row['Award ID'],
      read: (row) => row,
    });
    const awards = results
      .map((row) => ({
        id: cleanText(row['Award ID'], 60),
        recipientName: optionalText(row['Recipient Name'], 120),
        amount: row['Award Amount'],
        agency: optionalText(row['Awarding Agency'], 120),
        description: optionalText(row.Description, 200),
        startDate: optionalText(row['Start Date'], 10),
        awardType: 'contract',
      }))
      .sort((a, b) => b.amount - a.amount);
    const signed = results.map((row) => parseIso(row['Base Obligation Date'] ?? ''));
    return {
      // A reply does not repeat the period that was asked for.
      data: { awards, ...(!byHand && { periodStart: utcDay(now - WINDOW), periodEnd: utcDay(now) }) },
      // Agencies sometimes enter a date that has yet to come.
      observedAt: newest(signed.filter((time) => time !== undefined && time <= now)),
      note: `The ${AWARDS} largest new contracts. Defence contracts are published 90 days late, so few are here.`,
    };
  },
  countRows: ({ awards }) => awards.length,
});
