import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import type { RecordDraft } from '../../../../core/dataset/record.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { Choice, EpochMs } from '../../../../core/schema.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { utcDay } from '../../../../lib/time/time.ts';
import { AirReading } from '../../model/air/air-reading.ts';
import { airQualityIndex, RISK_LEVELS } from '../../model/air/aqi.ts';
import { modelledAir } from './modelled-air.ts';
import { openAqReadings, openAqSites } from './openaq.ts';

const LEAST_RECORDED_AQI = 201;

export const AirStation = Type.Object({
  id: Type.String(),
  city: Type.Optional(Type.String({ description: "The locality, or else the station's name." })),
  ...AirReading.properties,
  aqi: Type.Integer({ description: "The US index, applied to one reading in place of a day's mean." }),
  risk_level: Choice(RISK_LEVELS),
  pollutant: Type.Literal('pm25'),
  kind: Choice(['monitor', 'sensor', 'model'], {
    description: 'A reference monitor, any other sensor, or an estimate.',
  }),
  source: Type.String(),
});
export type AirStation = Static<typeof AirStation>;

export const AirReport = Type.Object({ stations: Type.Array(AirStation), fetchedAt: EpochMs });

/** It has no figure, so that it is not revised every hour. */
function pollutionRecord({ id, city, lat, lng, country_code, measured_at, kind, source }: AirStation): RecordDraft {
  const day = utcDay(measured_at);
  return {
    key: `${day}:${id}`,
    category: 'air-quality',
    title: `Very unhealthy air in ${city ?? 'an unnamed place'}`,
    summary: `${kind === 'model' ? 'Modelled' : 'Measured'} PM2.5 was above index 200 on ${day}.`,
    publisher: source,
    occurredAt: Date.parse(day),
    countries: distinct([country_code]),
    location: { latitude: lat, longitude: lng },
    severity: 'medium',
  };
}

/** The worst first. */
export const airQuality = defineDerived({
  id: 'air-quality',
  inputs: { readings: openAqReadings, sites: openAqSites, modelled: modelledAir },
  derive({ readings, sites, modelled }): AirStation[] {
    const measured = rowsOf(readings).map(({ siteId, ...reading }) => {
      const site = sites.ok ? sites.data[siteId] : undefined;
      const kind = site?.isMonitor ? ('monitor' as const) : ('sensor' as const);
      const source = site?.operator ? `OpenAQ (${site.operator})` : 'OpenAQ';
      return { id: `openaq:${siteId}`, city: site?.name || undefined, ...reading, kind, source };
    });
    const estimated = rowsOf(modelled).map((reading) => ({
      id: `model:${reading.city}`,
      ...reading,
      kind: 'model' as const,
      source: 'Open-Meteo (CAMS model)',
    }));
    return [...measured, ...estimated]
      .map((row) => ({ ...row, ...airQualityIndex(row.pm25), pollutant: 'pm25' as const }))
      .sort((a, b) => b.pm25 - a.pm25);
  },
  findings: {
    domain: 'health',
    publisher: 'OpenAQ',
    recordLimits: { upTo: 'medium' },
    // A cheap sensor beside a stove reads the same as smog.
    records: (stations) =>
      stations.filter(({ aqi, kind }) => aqi >= LEAST_RECORDED_AQI && kind !== 'sensor').map(pollutionRecord),
  },
});

export interface AirQuery {
  readonly country?: string;
  readonly min_aqi?: number;
  readonly limit: number;
}

export function airReport(
  { country, min_aqi = 0, limit }: AirQuery,
  context: OperationContext<typeof airQuality>,
): Static<typeof AirReport> | null {
  const reading = context.read(airQuality);
  if (!reading.ok) return null;
  // The list of sites alone says nothing of the air.
  if (reading.data.length === 0) return null;
  const local = reading.data.filter(({ country_code }) => !country || country_code === country);
  if (country && local.length === 0) {
    context.notCovered(airQuality, `No station or modelled city is in ${countryName(country)}.`);
  }
  return {
    stations: context.take(
      airQuality,
      local.filter(({ aqi }) => aqi >= min_aqi),
      limit,
    ),
    fetchedAt: reading.fetchedAt,
  };
}
