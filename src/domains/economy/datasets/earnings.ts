import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Choice, Maybe } from '../../../core/schema.ts';
import { readJson, readText } from '../../../formats/documents.ts';
import { cleanText, compareText } from '../../../lib/text/text.ts';
import { DAY, HOUR, utcDay } from '../../../lib/time/time.ts';
import { finnhub, finnhubRequest } from '../../../providers/finnhub.ts';

const [DAYS_BACK, DAYS_AHEAD] = [3, 14];
/** Finnhub is reported to cut a reply at this many rows. */
const ROW_CAP = 1500;

const Figure = Maybe(Type.Number());
const Reply = Type.Object({ earningsCalendar: RawRows });
const Report = Type.Object({
  symbol: Type.String({ minLength: 1 }),
  date: Type.String({ pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$' }),
  hour: Maybe(Type.String()),
  epsActual: Figure,
  epsEstimate: Figure,
  revenueActual: Figure,
  revenueEstimate: Figure,
});

export const Earnings = Type.Object({
  symbol: Type.String(),
  date: Type.String(),
  hour: Type.String({ description: 'bmo before the open, amc after the close, dmh during hours, or empty.' }),
  epsActual: Type.Optional(Type.Number()),
  epsEstimate: Type.Optional(Type.Number()),
  revenueActual: Type.Optional(Type.Number()),
  revenueEstimate: Type.Optional(Type.Number()),
  hasActuals: Type.Boolean(),
  surpriseDirection: Type.Optional(Choice(['beat', 'miss', 'inline'])),
});
type Earnings = Static<typeof Earnings>;

function surpriseOf(actual: number | undefined, estimate: number | undefined): Earnings['surpriseDirection'] {
  if (actual === undefined || estimate === undefined) return undefined;
  if (actual === estimate) return 'inline';
  return actual > estimate ? 'beat' : 'miss';
}

function toEarnings(report: Static<typeof Report>): Earnings {
  const [epsActual, epsEstimate] = [report.epsActual ?? undefined, report.epsEstimate ?? undefined];
  return {
    symbol: cleanText(report.symbol, 20),
    date: report.date,
    hour: cleanText(report.hour ?? '', 3),
    epsActual,
    epsEstimate,
    revenueActual: report.revenueActual ?? undefined,
    revenueEstimate: report.revenueEstimate ?? undefined,
    hasActuals: epsActual !== undefined,
    surpriseDirection: surpriseOf(epsActual, epsEstimate),
  };
}

export const earningsCalendar = defineSource({
  id: 'finnhub/earnings',
  covers: 'US earnings dates, from 3 days back to 14 ahead.',
  provider: finnhub,
  proof: { level: 'real', note: 'The calendar of one company, of May 2026.' },
  domain: 'economy',
  schema: Type.Array(Earnings),
  every: 6 * HOUR,
  maxFetchAge: DAY,
  // Reporting seasons come and go.
  health: { minRows: 1, maxShrink: 1 },
  fetch: async ({ download, keys, now }) => {
    const period = { from: utcDay(now - DAYS_BACK * DAY), to: utcDay(now + DAYS_AHEAD * DAY) };
    return [await download(finnhubRequest('earnings.json', 'calendar/earnings', period, keys))];
  },
  claims: (document) => readText(document).includes('"earningsCalendar"'),
  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const reports = readJson(document, Reply).earningsCalendar;
    const data = rows
      .read(document, reports, { from: Report, key: ({ symbol }) => symbol, read: toEarnings })
      .sort((a, b) => compareText(a.date, b.date) || (b.revenueEstimate ?? 0) - (a.revenueEstimate ?? 0));
    const cut = reports.length >= ROW_CAP ? ' Finnhub may have cut the list.' : '';
    return { data, observedAt: undefined, note: `From ${DAYS_BACK} days back to ${DAYS_AHEAD} ahead.${cut}` };
  },
  countRows: (rows) => rows.length,
});
