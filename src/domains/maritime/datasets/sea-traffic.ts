import { type Static, Type } from '@sinclair/typebox';
import { defineDerived, earlier, soleInput } from '../../../core/dataset/dataset.ts';
import type { Reading } from '../../../core/dataset/reading.ts';
import type { RecordDraft } from '../../../core/dataset/record.ts';
import { Choice, CountryCode, Location } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { coastsNear } from '../../../lib/geo/coasts.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import type { Point } from '../../../lib/geo/geo.ts';
import { percentChange, round } from '../../../lib/numbers.ts';
import { DAY, utcDay } from '../../../lib/time/time.ts';
import { cellOf, DarkShip, type Picture } from '../model/ais/picture.ts';
import { type Chokepoint, chokepointAt, chokepoints } from './chokepoints.ts';
import { ships } from './ships.ts';

export const LEVELS = [
  'AIS_DISRUPTION_SEVERITY_LOW',
  'AIS_DISRUPTION_SEVERITY_ELEVATED',
  'AIS_DISRUPTION_SEVERITY_HIGH',
] as const;
const LEAST_FOR_CONGESTION = 5;
/** One ship that sails out of a receiver's range and back is no news. */
const LEAST_DARK_FOR_A_RECORD = 3;

export const DensityZone = Type.Object({
  id: Type.String({ minLength: 1 }),
  name: Type.String(),
  location: Location,
  countries: Type.Array(CountryCode),
  vessels: Type.Integer({ description: 'Heard in the last 30 minutes.' }),
  intensity: Type.Number({ description: 'From 0.2 for the quietest zone in the world to 1 for the busiest.' }),
  shipsPerDay: Type.Integer({ description: 'An index, vessels × 48. It is no count of passages.' }),
  deltaPct: Type.Optional(Type.Number({ description: 'Vessels, against 24 hours before.' })),
});
export type DensityZone = Static<typeof DensityZone>;

export const Disruption = Type.Object({
  id: Type.String({ minLength: 1 }),
  name: Type.String(),
  type: Choice(['AIS_DISRUPTION_TYPE_GAP_SPIKE', 'AIS_DISRUPTION_TYPE_CHOKEPOINT_CONGESTION']),
  severity: Choice(LEVELS),
  location: Location,
  countries: Type.Array(CountryCode),
  region: Type.String(),
  description: Type.String(),
  vesselCount: Type.Optional(Type.Integer()),
  darkShips: Type.Optional(Type.Integer()),
  ships: Type.Optional(Type.Array(DarkShip)),
});
export type Disruption = Static<typeof Disruption>;

function levelOf(count: number, elevatedAbove: number, highAbove: number): Disruption['severity'] {
  return count > highAbove ? LEVELS[2] : count > elevatedAbove ? LEVELS[1] : LEVELS[0];
}

function describePlace(point: Point, [nearest]: readonly string[]): string {
  const { latitude, longitude } = point;
  const position = `${Math.abs(latitude).toFixed(1)}${latitude < 0 ? 'S' : 'N'} ${Math.abs(longitude).toFixed(1)}${longitude < 0 ? 'W' : 'E'}`;
  const name = chokepointAt(point)?.name ?? (nearest && `Off ${countryName(nearest)}`);
  return name ? `${name}, ${position}` : position;
}

function densityZones({ zones }: Picture, dayBefore: Picture | undefined): DensityZone[] {
  const [most, fewest] = [Math.log(zones[0]?.count ?? 1), Math.log(zones.at(-1)?.count ?? 1)];
  const before = new Map(dayBefore?.zones.map(({ cell, count }) => [cell, count]));
  return zones.map(({ cell, location, count }) => {
    const countries = coastsNear(location);
    return {
      id: `density-${cell}`,
      name: describePlace(location, countries),
      location,
      countries,
      vessels: count,
      intensity: most === fewest ? 1 : round(0.2 + (0.8 * (Math.log(count) - fewest)) / (most - fewest), 2),
      shipsPerDay: count * 48,
      deltaPct: percentChange(before.get(cell), count),
    };
  });
}

export function congestionAt(
  { id, name, location, countries, radiusDegrees }: Chokepoint,
  picture: Picture,
): Disruption | undefined {
  const vesselCount = picture.chokepoints[id]?.vessels ?? 0;
  if (vesselCount < LEAST_FOR_CONGESTION) return undefined;
  const normal = 10 * radiusDegrees;
  return {
    id: `congestion-${id}`,
    name,
    type: 'AIS_DISRUPTION_TYPE_CHOKEPOINT_CONGESTION',
    severity: levelOf(vesselCount, normal, 1.5 * normal),
    location,
    countries: [...countries],
    region: name,
    description: `${vesselCount} vessels were heard in 30 minutes. The level compares that with a fixed ${normal}, which a busy strait always exceeds.`,
    vesselCount,
  };
}

function silences({ darkShips }: Picture): Disruption[] {
  return [...Map.groupBy(darkShips, ({ location }) => cellOf(location))].map(([cell, group]) => {
    const { location } = group[0] as DarkShip;
    const countries = distinct(group.flatMap((ship) => coastsNear(ship.location)));
    const region = describePlace(location, countries);
    return {
      id: `dark-${cell}`,
      name: `AIS gaps: ${region}`,
      type: 'AIS_DISRUPTION_TYPE_GAP_SPIKE',
      severity: levelOf(group.length, 10, 20),
      location,
      countries,
      region,
      description: `${group.length} under way fell silent here for over an hour, while other ships were still heard. Sailing out of a receiver's range looks the same as switching off.`,
      darkShips: group.length,
      ships: group.slice(0, 25),
    };
  });
}

/** One for each cell and day. Congestion writes none: its level is no departure from the usual. */
function toRecords({ id, region, location, countries, description, severity, ships = [] }: Disruption): RecordDraft[] {
  if (ships.length < LEAST_DARK_FOR_A_RECORD) return [];
  const occurredAt = Math.min(...ships.map(({ silentFrom }) => silentFrom));
  return [
    {
      key: `${id}-${utcDay(occurredAt)}`,
      category: 'dark-ships',
      title: `Ships went dark on AIS: ${region}`,
      summary: description,
      occurredAt,
      countries,
      location,
      severity: severity === LEVELS[0] ? 'low' : 'medium',
    },
  ];
}

/** A young connection has heard fewer ships, which would read as a change in traffic. A few bad messages would not. */
function hasWholeCounts(reading: Reading<Picture>): boolean {
  return reading.ok && (reading.state === 'ok' || (reading.state === 'partial' && reading.data.isSettled === true));
}

export const seaTraffic = defineDerived({
  id: 'sea-traffic',
  inputs: { ships, dayBefore: earlier(ships, DAY) },
  derive({ ships, dayBefore }): { zones: DensityZone[]; disruptions: Disruption[] } {
    const picture = soleInput(ships).data;
    const isComparable = dayBefore.ok && hasWholeCounts(dayBefore) && hasWholeCounts(ships);
    return {
      zones: densityZones(picture, isComparable ? dayBefore.data : undefined),
      disruptions: [
        ...silences(picture),
        ...chokepoints.data.flatMap((chokepoint) => congestionAt(chokepoint, picture) ?? []),
      ],
    };
  },
});

/** Apart from `seaTraffic`, so that the listening process does not name every zone after each snapshot. */
export const darkShipEvents = defineDerived({
  id: 'dark-ship-events',
  inputs: { ships },
  derive: ({ ships }): Disruption[] => silences(soleInput(ships).data),
  findings: {
    domain: 'maritime',
    publisher: 'AISStream',
    recordLimits: { upTo: 'medium' },
    records: (events) => events.flatMap(toRecords),
  },
});
