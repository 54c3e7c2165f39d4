import { type Static, Type } from '@sinclair/typebox';
import { dataOf } from '../../../core/dataset/reading.ts';
import { CountryArgument } from '../../../core/operation/argument-types.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { boxArguments, boxFilter } from '../../../core/operation/route-filters.ts';
import { Choice, EpochMs, Latitude, Longitude } from '../../../core/schema.ts';
import { withoutNulls } from '../../../lib/collections.ts';
import { toIso } from '../../../lib/time/time.ts';
import { chokepointFlows, chokepointStatus } from '../datasets/chokepoint-status.ts';
import { THREAT_WEIGHTS } from '../datasets/chokepoints.ts';
import { dailyTransits, TransitDay } from '../datasets/daily-transits.ts';
import { PortActivity, portActivity, readPortActivity } from '../datasets/port-activity.ts';
import { ports } from '../datasets/portwatch-places.ts';
import { DensityZone, Disruption, seaTraffic } from '../datasets/sea-traffic.ts';
import { ships } from '../datasets/ships.ts';
import { VesselReport } from '../model/ais/picture.ts';
import { TransitSummary } from '../model/chokepoint-assessment.ts';
import { Flow } from '../model/transit-trends.ts';

const HISTORY_DAYS = 30;
const MAX_ROWS = 200;
const CONGESTION = ['normal', 'low', 'elevated', 'high'] as const;

const ChokepointInfo = Type.Object({
  id: Type.String(),
  name: Type.String(),
  lat: Latitude,
  lon: Longitude,
  disruptionScore: Type.Integer({ description: 'A missing input adds nothing; description names it.' }),
  status: Choice(['green', 'yellow', 'red', 'unknown']),
  warRiskTier: Choice(Object.keys(THREAT_WEIGHTS).map((tier) => `WAR_RISK_TIER_${tier}`)),
  description: Type.String(),
  activeWarnings: Type.Optional(Type.Integer()),
  aisDisruptions: Type.Optional(Type.Integer()),
  congestionLevel: Type.Optional(Choice(CONGESTION)),
  flowEstimate: Type.Optional(Flow),
  transitSummary: Type.Partial(Type.Object({ ...TransitSummary.properties, history: Type.Array(TransitDay) })),
});

function statusOf(score: number, { riskLevel }: TransitSummary): Static<typeof ChokepointInfo>['status'] {
  if (score >= 50) return 'red';
  if (score >= 20 || (riskLevel !== '' && riskLevel !== 'normal')) return 'yellow';
  return riskLevel ? 'green' : 'unknown';
}

export const getChokepointScores = defineRoute({
  path: '/api/supply-chain/v1/get-chokepoint-status',
  description: 'Disruption scores, transits and oil flows of 13 chokepoints.',
  access: 'key',
  input: {},
  output: Type.Object({
    chokepoints: Type.Array(ChokepointInfo),
    fetchedAt: Type.Optional(Type.String()),
    upstreamUnavailable: Type.Boolean(),
  }),
  reads: [chokepointStatus, chokepointFlows, dailyTransits],
  whenUnavailable: { chokepoints: [], upstreamUnavailable: true },
  run(_, context) {
    const reading = context.read(chokepointStatus);
    if (!reading.ok) return undefined;
    const flows = dataOf(context.read(chokepointFlows));
    const transits = dataOf(context.read(dailyTransits));
    const rows = reading.data.map(
      ({ chokepoint: { id, name, location, threat }, disruptionScore, activeWarnings, congestion, summary }) => ({
        id,
        name,
        lat: location.latitude,
        lon: location.longitude,
        disruptionScore,
        status: statusOf(disruptionScore, summary),
        warRiskTier: `WAR_RISK_TIER_${threat}`,
        description: summary.riskSummary,
        activeWarnings,
        ...(congestion !== undefined && {
          aisDisruptions: Math.min(congestion, 1),
          congestionLevel: CONGESTION[congestion],
        }),
        flowEstimate: flows?.[id],
        transitSummary: { ...withoutNulls(summary), history: transits?.[id]?.slice(-HISTORY_DAYS) },
      }),
    );
    return { chokepoints: rows, fetchedAt: toIso(reading.fetchedAt), upstreamUnavailable: !transits };
  },
});

export const getCountryPortActivity = defineRoute({
  path: '/api/intelligence/v1/get-country-port-activity',
  description: "Calls and tanker tonnage at a country's ports over 30 days, the busiest first.",
  access: 'key',
  input: { country_code: CountryArgument() },
  output: Type.Object({
    available: Type.Boolean(),
    fetchedAt: Type.Optional(Type.String()),
    ports: Type.Array(PortActivity),
  }),
  reads: [ports, portActivity],
  example: { country_code: 'AE' },
  whenUnavailable: { available: false, ports: [] },
  async run({ country_code }, context) {
    const reading = await readPortActivity(context, country_code);
    return reading.ok
      ? { available: true, fetchedAt: toIso(reading.fetchedAt), ports: reading.data }
      : { available: false, ports: [] };
  },
});

const VesselSnapshot = Type.Object({
  snapshotAt: EpochMs,
  status: Type.Object({ connected: Type.Boolean(), vessels: Type.Integer(), messages: Type.Integer() }),
  densityZones: Type.Array(DensityZone),
  disruptions: Type.Array(Disruption),
  candidateReports: Type.Optional(Type.Array(VesselReport)),
  tankerReports: Type.Optional(Type.Array(VesselReport)),
});

export const getVesselSnapshot = defineRoute({
  path: '/api/maritime/v1/get-vessel-snapshot',
  description: `Vessel density, congestion and dark ships from AIS. Each list holds at most ${MAX_ROWS} rows; a box narrows them.`,
  access: 'key',
  input: {
    ...boxArguments,
    include_candidates: Type.Optional(Type.Boolean({ description: 'Add vessels that say they are military.' })),
    include_tankers: Type.Optional(Type.Boolean({ description: 'Add tankers.' })),
  },
  output: Type.Object({
    dataAvailable: Type.Boolean(),
    fetchedAt: Type.Optional(EpochMs),
    snapshot: Type.Optional(VesselSnapshot),
  }),
  reads: [ships, seaTraffic],
  whenUnavailable: { dataAvailable: false },
  run(args, context) {
    const isInside = boxFilter(args);
    const [picture, traffic] = [context.read(ships), context.read(seaTraffic)];
    if (!picture.ok || !traffic.ok) return undefined;
    const { at, vessels, messages, militaryVessels, tankers } = picture.data;
    const areas = <T extends DensityZone | Disruption>(rows: readonly T[]): T[] =>
      context.take(
        seaTraffic,
        rows.filter(({ location }) => isInside(location)),
        MAX_ROWS,
      );
    const reports = (rows: readonly VesselReport[]): VesselReport[] =>
      context.take(
        ships,
        rows.filter(({ lat, lon }) => isInside({ latitude: lat, longitude: lon })),
        MAX_ROWS,
      );
    return {
      dataAvailable: true,
      fetchedAt: picture.fetchedAt,
      snapshot: {
        snapshotAt: at,
        status: { connected: picture.state !== 'stale', vessels, messages },
        densityZones: areas(traffic.data.zones),
        disruptions: areas(traffic.data.disruptions),
        ...(args.include_candidates && { candidateReports: reports(militaryVessels) }),
        ...(args.include_tankers && { tankerReports: reports(tankers) }),
      },
    };
  },
});
