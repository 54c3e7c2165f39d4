import { type Static, Type } from '@sinclair/typebox';
import { type DataOf, defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { readText } from '../../../formats/documents.ts';
import { readSdmxCsv } from '../../../formats/sdmx.ts';
import { round } from '../../../lib/numbers.ts';
import { businessDays, EURO_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { latestPeriod } from '../../../lib/time/periods.ts';
import { DAY, HOUR, newest, parseIso, toIso, utcDay } from '../../../lib/time/time.ts';
import { ecb, ecbRequest } from '../../../providers/ecb.ts';

const DAYS_KEPT = 22;
const TENORS = ['1Y', '2Y', '5Y', '10Y', '20Y', '30Y'];

const Currency = Type.String({ pattern: '^[A-Z]{3}$' });
const Rate = Type.Number({ exclusiveMinimum: 0 });
const Fixing = Type.Object({ codes: Type.Object({ CURRENCY: Currency }), value: Rate });

export const ecbExchangeRates = defineSource({
  id: 'ecb/exchange-rates',
  covers: "The euro's reference rates.",
  provider: ecb,
  proof: { level: 'real', note: 'The rates of October 2024.' },
  domain: 'economy',
  /** By currency, oldest first, in units for one euro. */
  schema: Type.Record(Currency, Type.Array(Type.Object({ date: Type.String(), rate: Rate })), {
    additionalProperties: false,
  }),
  every: 3 * HOUR,
  maxFetchAge: DAY,
  maxContentAge: businessDays(2, EURO_HOLIDAYS),
  health: { minRows: 20, maxShrink: 0.2 },
  // A start date, unlike a count of observations, leaves out the currencies that are no longer quoted.
  fetch: async ({ download, now }) => [
    await download(ecbRequest('EXR', 'D..EUR.SP00.A', { startPeriod: utcDay(now - 35 * DAY), detail: 'dataonly' })),
  ],
  claims: (document) => /CURRENCY_DENOM/i.test(readText(document)),
  parse(documents, { rows }) {
    const series = readSdmxCsv(soleDocument(documents), rows, ['FREQ', 'CURRENCY', 'CURRENCY_DENOM'], {
      to: Fixing,
    }).filter(
      ({ codes, observations }) => codes.FREQ === 'D' && codes.CURRENCY_DENOM === 'EUR' && observations.length > 0,
    );
    const currencies = series.map(({ codes, observations }) => [
      codes.CURRENCY,
      observations.slice(-DAYS_KEPT).map(({ period, value }) => ({ date: period, rate: value })),
    ]);
    return {
      data: Object.fromEntries(currencies),
      observedAt: newest(series.map(({ observations }) => parseIso(observations.at(-1)?.period ?? ''))),
    };
  },
  countRows: (currencies) => Object.keys(currencies).length,
});

export const EuroRate = Type.Object({
  rate: Type.Number({ description: 'For one euro.' }),
  date: Type.String(),
  change1d: Type.Optional(Type.Number({ description: 'In the currency, not in percent.' })),
});

/** By pair, such as `EURUSD`. */
export function euroRates(currencies: DataOf<typeof ecbExchangeRates>): [string, Static<typeof EuroRate>][] {
  return Object.entries(currencies).flatMap(([currency, days]) => {
    const [latest, before] = days.toReversed();
    return latest ? [[`EUR${currency}`, { ...latest, change1d: before && round(latest.rate - before.rate, 6) }]] : [];
  });
}

export const euYieldCurve = defineSource({
  id: 'ecb/yield-curve',
  covers: "The euro area's AAA curve.",
  provider: ecb,
  proof: { level: 'real', note: 'The ten-year rate of October 2026.' },
  domain: 'economy',
  schema: Type.Object({ date: Type.String(), rates: Type.Record(Type.String(), Type.Number()) }),
  every: 6 * HOUR,
  maxFetchAge: DAY,
  // A day's curve comes out at noon on the next.
  maxContentAge: businessDays(3, EURO_HOLIDAYS),
  health: { minRows: 1, maxShrink: 0.5 },
  fetch: async ({ download }) => [
    await download(
      ecbRequest('YC', `B.U2.EUR.4F.G_N_A.SV_C_YM.${TENORS.map((tenor) => `SR_${tenor}`).join('+')}`, {
        lastNObservations: '1',
        detail: 'dataonly',
      }),
    ),
  ],
  claims: (document) => /DATA_TYPE_FM/i.test(readText(document)),
  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const series = readSdmxCsv(document, rows, ['INSTRUMENT_FM', 'DATA_TYPE_FM']);
    const points = TENORS.flatMap((tenor) => {
      const spot = series.find(({ codes }) => codes.INSTRUMENT_FM === 'G_N_A' && codes.DATA_TYPE_FM === `SR_${tenor}`);
      return spot?.observations.slice(-1).map((point) => ({ tenor, ...point })) ?? [];
    });
    const date = latestPeriod(points.map(({ period }) => period));
    if (!date) throw unreadable(document, 'it has no spot rate of the AAA curve.');
    const rates = Object.fromEntries(
      points.filter(({ period }) => period === date).map(({ tenor, value }) => [tenor, round(value, 4)]),
    );
    const absent = TENORS.filter((tenor) => !(tenor in rates));
    const missing = absent.length > 0 ? `No rate of ${date} for ${absent.join(', ')}.` : undefined;
    return { data: { date, rates }, observedAt: parseIso(date), missing };
  },
  countRows: ({ rates }) => Object.keys(rates).length,
});

export const YieldCurve = Type.Object({
  date: Type.String(),
  rates: Type.Record(Type.String(), Type.Number(), { description: 'Spot rates in % a year, by tenor.' }),
  source: Type.String(),
  updatedAt: Type.String(),
});

export function yieldCurveOf(curve: DataOf<typeof euYieldCurve>, fetchedAt: number): Static<typeof YieldCurve> {
  return { ...curve, source: 'ECB, AAA-rated euro area government bonds', updatedAt: toIso(fetchedAt) };
}
