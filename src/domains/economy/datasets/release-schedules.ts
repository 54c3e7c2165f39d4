import { Type } from '@sinclair/typebox';
import { defineBundled, defineSource, type ProviderRequest } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { gatherParts, inTurn } from '../../../core/dataset/parts.ts';
import type { ProviderKeys } from '../../../core/dataset/provider.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { EpochMs, Maybe } from '../../../core/schema.ts';
import { requireDay, requireTime } from '../../../formats/date-cells.ts';
import { readJson, readText } from '../../../formats/documents.ts';
import { cleanText, optionalText } from '../../../lib/text/text.ts';
import { DAY, HOUR, utcDay } from '../../../lib/time/time.ts';
import { forexFactory } from '../../../providers/forexfactory-calendar.ts';
import { fred } from '../../../providers/fred.ts';

/** By FRED's release id. */
export const US_RELEASES: Readonly<Record<string, string>> = {
  9: 'Retail Sales',
  10: 'CPI',
  50: 'Nonfarm Payrolls',
  53: 'GDP',
  54: 'PCE',
};

const Dates = Type.Object({ release_dates: RawRows });
const ReleaseDate = Type.Object({ release_id: Type.Integer(), date: Type.String() });

function datesRequest(releaseId: string, { FRED_API_KEY = '' }: ProviderKeys): ProviderRequest {
  const query = new URLSearchParams({
    release_id: releaseId,
    sort_order: 'desc',
    limit: '40',
    // Without it there are no future dates.
    include_release_dates_with_no_data: 'true',
    file_type: 'json',
    api_key: FRED_API_KEY,
  });
  return { name: `release-${releaseId}.json`, url: `https://api.stlouisfed.org/fred/release/dates?${query}` };
}

export const usReleaseDates = defineSource({
  id: 'fred/release-dates',
  covers: 'The dates of US releases.',
  provider: fred,
  needsKey: true,
  proof: { level: 'real', note: 'The dates of the CPI, of January 2025, without future ones.' },
  domain: 'economy',
  schema: Type.Record(Type.String(), Type.Array(Type.String())),
  every: 12 * HOUR,
  maxFetchAge: DAY,
  health: { minRows: 1, maxShrink: 0.5 },
  fetch: ({ tryDownload, keys }) => inTurn(Object.keys(US_RELEASES), (id) => tryDownload(datesRequest(id, keys))),
  claims: (document) => readText(document).includes('"release_dates"'),
  parse(documents, { previous, byHand, now, rows }) {
    const since = utcDay(now - 90 * DAY);
    const parts = gatherParts(documents, {
      wanted: Object.keys(US_RELEASES),
      previous,
      byHand,
      read(document) {
        const dates = rows.read(document, readJson(document, Dates).release_dates, {
          from: ReleaseDate,
          read: ({ release_id, date }) => ({ release_id, date: requireDay(document, date) }),
        });
        const id = String(dates[0]?.release_id);
        return id in US_RELEASES ? [id, dates.flatMap(({ date }) => (date >= since ? [date] : [])).sort()] : undefined;
      },
    });
    return { ...parts, observedAt: undefined };
  },
  countRows: (releases) => Object.keys(releases).length,
});

/** `EU` stands for the euro area. */
const ISSUERS = new Map(
  Object.entries({ USD: 'US', EUR: 'EU', GBP: 'GB', JPY: 'JP', CNY: 'CN', CHF: 'CH', CAD: 'CA', AUD: 'AU', NZD: 'NZ' }),
);
/** A euro state's own release is filed under the euro too, as in "German PPI m/m". */
const EURO_STATES = new Map(
  Object.entries({ German: 'DE', French: 'FR', Italian: 'IT', Spanish: 'ES', Belgian: 'BE' }),
);
const Text = Type.String();
const Release = Type.Object({
  title: Type.String({ minLength: 1 }),
  country: Maybe(Text),
  date: Text,
  impact: Maybe(Text),
  forecast: Maybe(Text),
  previous: Maybe(Text),
});

export const weekAhead = defineSource({
  id: 'forexfactory-calendar',
  covers: "This week's releases in nine economies. One that another source has too is listed once for each.",
  provider: forexFactory,
  proof: { level: 'real', note: 'The week of 7 June 2026.' },
  domain: 'economy',
  schema: Type.Array(
    Type.Object({
      event: Text,
      country: Type.Optional(Text),
      at: EpochMs,
      impact: Text,
      estimate: Type.Optional(Text),
      previous: Type.Optional(Text),
    }),
  ),
  every: 6 * HOUR,
  maxFetchAge: DAY,
  maxContentAge: 9 * DAY,
  health: { minRows: 1, maxShrink: 1, datesMayRegress: true },
  fetch: async ({ download }) => [
    await download({ name: 'thisweek.json', url: 'https://nfs.faireconomy.media/ff_calendar_thisweek.json' }),
  ],
  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, readJson(document, RawRows), {
      from: Release,
      key: ({ title }) => title,
      read: ({ title, country, date, impact, forecast, previous }) => ({
        event: cleanText(title, 120),
        country: EURO_STATES.get(title.split(' ')[0] ?? '') ?? ISSUERS.get(country ?? ''),
        at: requireTime(document, date),
        impact: cleanText(impact ?? '', 10).toLowerCase(),
        estimate: optionalText(forecast, 20),
        previous: optionalText(previous, 20),
      }),
    });
    // The week's first event dates the file, once it has come.
    const first = Math.min(...data.map(({ at }) => at));
    return { data, observedAt: first <= now ? first : undefined };
  },
  countRows: (events) => events.length,
});

const inYear = (year: number, days: string): string[] => days.split(' ').map((day) => `${year}-${day}`);

export const rateMeetings = defineBundled({
  id: 'rate-meetings',
  citation:
    'Decision days of the Federal Reserve and the ECB for 2026 and 2027; model-labelled, and tentative for 2027.',
  compiledOn: '2026-12-25',
  data: [
    {
      event: 'FOMC Rate Decision',
      country: 'US',
      dates: [
        ...inYear(2026, '01-28 03-18 04-29 06-17 07-29 09-16 10-28 12-09'),
        ...inYear(2027, '01-27 03-17 04-28 06-09 07-28 09-15 10-27 12-08'),
      ],
    },
    {
      event: 'ECB Rate Decision',
      country: 'EU',
      dates: [
        ...inYear(2026, '02-05 03-19 04-30 06-11 07-23 09-10 10-29 12-17'),
        ...inYear(2027, '02-04 03-18 04-29 06-10 07-22 09-09 10-28 12-16'),
      ],
    },
  ],
});
