import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import type { RecordDraft } from '../../../../core/dataset/record.ts';
import { Choice } from '../../../../core/schema.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { distanceKm } from '../../../../lib/geo/geo.ts';
import { round } from '../../../../lib/numbers.ts';
import { HOUR, utcDay } from '../../../../lib/time/time.ts';
import { Station } from '../../model/radiation/station.ts';
import { bfsStations } from './bfs-stations.ts';
import { radnetStations } from './radnet-stations.ts';
import { safecastStations } from './safecast-stations.ts';

const CORROBORATING_KM = 50;
const CONTRADICTING_KM = 10;
const SAME_TIME = 3 * HOUR;

/** The hosted service's list of sources has no value for BfS. */
const SOURCES = {
  'EPA RadNet': 'RADIATION_SOURCE_EPA_RADNET',
  Safecast: 'RADIATION_SOURCE_SAFECAST',
  BfS: 'RADIATION_SOURCE_UNSPECIFIED',
} as const;
type Network = keyof typeof SOURCES;

/** In the order of the answer. */
const RANKS = {
  RADIATION_SEVERITY_SPIKE: 0,
  RADIATION_SEVERITY_ELEVATED: 1,
  RADIATION_SEVERITY_UNSPECIFIED: 2,
  RADIATION_SEVERITY_NORMAL: 2,
};
type Severity = keyof typeof RANKS;

const Source = Choice(Object.values(SOURCES));
export const JudgedReading = Type.Object({
  ...Type.Omit(Station, ['baseline', 'samples']).properties,
  unit: Type.Literal('nSv/h'),
  convertedFromCpm: Type.Boolean({ description: 'If so, value is an estimate.' }),
  country: Type.Optional(Type.String()),
  network: Type.String(),
  source: Source,
  baselineValue: Type.Optional(Type.Number({ description: "The station's median of the week before." })),
  delta: Type.Optional(Type.Number()),
  zScore: Type.Optional(Type.Number()),
  severity: Choice(Object.keys(RANKS) as Severity[], {
    description:
      'Against its own baseline, not a health limit; rain raises readings too. UNSPECIFIED without a baseline.',
  }),
  confidence: Choice(['RADIATION_CONFIDENCE_LOW', 'RADIATION_CONFIDENCE_MEDIUM', 'RADIATION_CONFIDENCE_HIGH']),
  corroborated: Type.Boolean({ description: `Raised, and so is another station within ${CORROBORATING_KM} km.` }),
  conflictingSources: Type.Boolean({ description: `Raised, while one within ${CONTRADICTING_KM} km is normal.` }),
  contributingSources: Type.Array(Source),
  sourceCount: Type.Integer({ description: 'Networks that show it.' }),
});
export type JudgedReading = Static<typeof JudgedReading>;

export const isRaised = ({ severity }: { severity: Severity }): boolean => RANKS[severity] < 2;

function severityOf({ value, baseline }: Station): Severity {
  if (!baseline) return 'RADIATION_SEVERITY_UNSPECIFIED';
  const exceeds = (times: number, spreads: number): boolean =>
    value >= times * baseline.value && value - baseline.value >= spreads * baseline.spread;
  if (exceeds(3, 5)) return 'RADIATION_SEVERITY_SPIKE';
  return exceeds(1.5, 3) ? 'RADIATION_SEVERITY_ELEVATED' : 'RADIATION_SEVERITY_NORMAL';
}

type Rated = Station & { readonly network: Network; readonly severity: Severity };

function judge(station: Rated, all: readonly Rated[]): JudgedReading {
  const { baseline, samples: _, ...reading } = station;
  const neighbours = (km: number): Rated[] =>
    (isRaised(station) ? all : []).filter(
      (other) =>
        other !== station &&
        Math.abs(other.observedAt - station.observedAt) <= SAME_TIME &&
        distanceKm(other.location, station.location) <= km,
    );
  const witnesses = neighbours(CORROBORATING_KM).filter(isRaised);
  const conflictingSources = neighbours(CONTRADICTING_KM).some(
    ({ severity }) => severity === 'RADIATION_SEVERITY_NORMAL',
  );
  const contributingSources = distinct([station, ...witnesses].map(({ network }) => SOURCES[network]));
  const isDoubtful = conflictingSources || station.network === 'Safecast';
  return {
    ...reading,
    unit: 'nSv/h',
    convertedFromCpm: station.reportedUnit === 'CPM',
    country: station.countryCode && countryName(station.countryCode),
    source: SOURCES[station.network],
    baselineValue: baseline?.value,
    delta: baseline && round(station.value - baseline.value, 1),
    zScore: baseline && round((station.value - baseline.value) / baseline.spread, 1),
    confidence: `RADIATION_CONFIDENCE_${witnesses.length > 0 ? 'HIGH' : isDoubtful ? 'LOW' : 'MEDIUM'}`,
    corroborated: witnesses.length > 0,
    conflictingSources,
    contributingSources,
    sourceCount: contributingSources.length,
  };
}

function spikeRecord(reading: JudgedReading): RecordDraft {
  const { id, locationName, network, observedAt, value, baselineValue, countryCode, location, corroborated } = reading;
  return {
    key: `${utcDay(observedAt)}:${id}`,
    category: 'radiation',
    title: `Radiation spike at ${locationName ?? `a ${network} station`}`,
    summary: `${value} nSv/h against a usual ${baselineValue}. ${corroborated ? 'Another' : 'No other'} station nearby is raised.`,
    publisher: network,
    occurredAt: observedAt,
    countries: distinct([countryCode]),
    location,
    severity: corroborated ? 'high' : 'low',
  };
}

/** Spikes first, then elevated readings, then the highest. */
export const radiationReadings = defineDerived({
  id: 'radiation-readings',
  inputs: { 'EPA RadNet': radnetStations, Safecast: safecastStations, BfS: bfsStations },
  derive(inputs): JudgedReading[] {
    const rated = (Object.keys(SOURCES) as Network[]).flatMap((network) =>
      rowsOf(inputs[network]).map((station) => ({ ...station, network, severity: severityOf(station) })),
    );
    return rated
      .map((station) => judge(station, rated))
      .sort((a, b) => RANKS[a.severity] - RANKS[b.severity] || b.value - a.value);
  },
  findings: {
    domain: 'hazards',
    publisher: 'Radiation monitoring networks',
    // Every rain front elevates dozens of stations, so only spikes are recorded.
    records: (readings) => readings.filter(({ severity }) => severity === 'RADIATION_SEVERITY_SPIKE').map(spikeRecord),
  },
});
