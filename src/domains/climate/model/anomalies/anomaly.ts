import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import type { Place } from '../../../../core/dataset/place-list.ts';
import type { RecordDraft } from '../../../../core/dataset/record.ts';
import { Choice, CountryCode, EpochMs, Location } from '../../../../core/schema.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryAt } from '../../../../lib/geo/borders.ts';
import { round } from '../../../../lib/numbers.ts';
import { utcDay } from '../../../../lib/time/time.ts';
import { calendarDay, type Normals, type Weather } from './normals.ts';

/** From the least to the most severe. */
export const ANOMALY_SEVERITIES = [
  'ANOMALY_SEVERITY_NORMAL',
  'ANOMALY_SEVERITY_MODERATE',
  'ANOMALY_SEVERITY_EXTREME',
] as const;
const TYPES = ['UNSPECIFIED', 'WARM', 'COLD', 'WET', 'DRY', 'MIXED'] as const;

/** The least departures that are moderate and extreme. */
const CELSIUS_STEPS = [3, 5];
const MM_A_DAY_STEPS = [6, 12];

export const Anomaly = Type.Object({
  zone: Type.String({ minLength: 1 }),
  location: { ...Location, description: 'The one point that stands for the zone.' },
  countryCode: Type.Optional(CountryCode),
  period: Type.String({ minLength: 1, description: 'The first and last day compared.' }),
  periodEnd: EpochMs,
  tempDelta: Type.Number({ description: '°C above the normal of 1991-2020.' }),
  precipDelta: Type.Number({ description: 'mm a day above the normal of 1991-2020.' }),
  tempNormal: Type.Number(),
  precipNormal: Type.Number(),
  severity: Choice(ANOMALY_SEVERITIES),
  type: Choice(
    TYPES.map((type) => `ANOMALY_TYPE_${type}` as const),
    { description: 'UNSPECIFIED where all is normal.' },
  ),
});
export type Anomaly = Static<typeof Anomaly>;

export const severityRank = ({ severity }: Pick<Anomaly, 'severity'>): number => ANOMALY_SEVERITIES.indexOf(severity);

function classify(tempDelta: number, precipDelta: number): Pick<Anomaly, 'severity' | 'type'> {
  const heat = CELSIUS_STEPS.filter((step) => Math.abs(tempDelta) >= step).length;
  const rain = MM_A_DAY_STEPS.filter((step) => Math.abs(precipDelta) >= step).length;
  const severity = ANOMALY_SEVERITIES[Math.max(heat, rain) as 0 | 1 | 2];
  if (heat && rain) return { severity, type: 'ANOMALY_TYPE_MIXED' };
  if (heat) return { severity, type: tempDelta > 0 ? 'ANOMALY_TYPE_WARM' : 'ANOMALY_TYPE_COLD' };
  if (rain) return { severity, type: precipDelta > 0 ? 'ANOMALY_TYPE_WET' : 'ANOMALY_TYPE_DRY' };
  return { severity, type: 'ANOMALY_TYPE_UNSPECIFIED' };
}

/** Undefined unless every day has a normal. */
export function anomalyOf({ name, ...location }: Place, days: Weather, normals: Normals = []): Anomaly | undefined {
  const usual = days
    .map(({ time }) => normals[calendarDay(time)])
    .filter((normal) => normal !== null && normal !== undefined);
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last || usual.length < days.length) return undefined;
  const tempNormal = mean(usual.map(([celsius]) => celsius));
  const precipNormal = mean(usual.map(([, mm]) => mm));
  const tempDelta = round(mean(days.map((day) => day.temperature_2m_mean)) - tempNormal, 1);
  const precipDelta = round(mean(days.map((day) => day.precipitation_sum)) - precipNormal, 1);
  return {
    zone: name,
    location,
    countryCode: countryAt(location),
    period: `${utcDay(first.time)} to ${utcDay(last.time)}`,
    periodEnd: last.time,
    tempDelta,
    precipDelta,
    tempNormal: round(tempNormal, 1),
    precipNormal: round(precipNormal, 1),
    ...classify(tempDelta, precipDelta),
  };
}

/** One record for a zone, a kind and a month, revised as the week moves on. */
export function anomalyRecord(anomaly: Anomaly): RecordDraft {
  const { zone, type, period, periodEnd, tempDelta, precipDelta, countryCode, location, severity } = anomaly;
  const kind = type.replace('ANOMALY_TYPE_', '').toLowerCase();
  const signed = (value: number): string => (value > 0 ? `+${value}` : String(value));
  return {
    key: `${utcDay(periodEnd).slice(0, 7)}:${kind}:${zone}`,
    category: 'climate-anomaly',
    title: `${kind === 'mixed' ? 'Unusual temperature and rain' : `An unusually ${kind} week`}: ${zone}`,
    summary: `${signed(tempDelta)} °C and ${signed(precipDelta)} mm a day against 1991-2020, ${period}.`,
    occurredAt: periodEnd,
    countries: distinct([countryCode]),
    location,
    severity: severity === 'ANOMALY_SEVERITY_EXTREME' ? 'medium' : 'low',
  };
}
