import type { Parsed } from '../../../../core/dataset/parsed.ts';
import type { Listener } from '../../../../core/dataset/stream.ts';
import { countBy, sum } from '../../../../lib/collections.ts';
import { distanceKm, KM_PER_NAUTICAL_MILE, type Point } from '../../../../lib/geo/geo.ts';
import { round } from '../../../../lib/numbers.ts';
import { optionalText } from '../../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE } from '../../../../lib/time/time.ts';
import { chokepointAt } from '../../datasets/chokepoints.ts';
import type { Fix, Report } from './message.ts';
import {
  type Crossing,
  cellOf,
  type DarkShip,
  isMilitary,
  kindOf,
  type Picture,
  type VesselReport,
} from './picture.ts';
import { Reception } from './reception.ts';

const PRESENT_FOR = 30 * MINUTE;
const FORGET_AFTER = 12 * HOUR;
const DARK = { after: HOUR, reportedFor: 10 * MINUTE, leastKnots: 3 };
/** The distance keeps ships at anchor out of the count. */
const CROSSING = { leastStay: 5 * MINUTE, leastKm: 10 * KM_PER_NAUTICAL_MILE, oncePer: 30 * MINUTE };

interface PageContext {
  readonly chokepoint: string;
  readonly from: Point;
  readonly since: number;
  isCounted: boolean;
}

interface Vessel {
  readonly mmsi: number;
  name: string;
  shipType: number | undefined;
  /** Of any message. */
  heardAt: number;
  fix: Fix | undefined;
  fixedAt: number;
  visit: PageContext | undefined;
}
type Placed = Vessel & { fix: Fix };

const nameOf = ({ name }: Vessel): string | undefined => optionalText(name, 20);
const pointOf = ({ latitude, longitude }: Point): Point => ({
  latitude: round(latitude, 3),
  longitude: round(longitude, 3),
});

function toReport(vessel: Placed): VesselReport {
  const { mmsi, shipType, fix, fixedAt } = vessel;
  const { latitude: lat, longitude: lon } = pointOf(fix);
  const [course, heading] = [fix.course, fix.heading].map((degrees) => degrees && Math.floor(degrees));
  return {
    mmsi: String(mmsi),
    name: nameOf(vessel),
    lat,
    lon,
    shipType,
    speed: fix.speed,
    course,
    heading,
    timestamp: fixedAt,
  };
}

function zonesOf(vessels: readonly Placed[]): Picture['zones'] {
  return [...Map.groupBy(vessels, ({ fix }) => cellOf(fix))]
    .filter(([, { length }]) => length >= 2)
    .map(([cell, inside]) => {
      const mean = (axis: keyof Point): number => round(sum(inside.map(({ fix }) => fix[axis])) / inside.length, 2);
      return { cell, location: { latitude: mean('latitude'), longitude: mean('longitude') }, count: inside.length };
    })
    .sort((a, b) => b.count - a.count);
}

/** Follows the ships of one connection. Its clock is that of the messages. */
export class Tracker implements Listener<Picture, Report> {
  private readonly vessels = new Map<number, Vessel>();
  private readonly cellReception = new Reception();
  private readonly chokepointReception: Reception;
  private crossings: Crossing[];
  private darkShips: DarkShip[] = [];
  private messages = 0;
  private startedAt: number | undefined;
  private now = 0;

  constructor(previous: Picture | undefined) {
    this.crossings = [...(previous?.crossings ?? [])];
    const spells = Object.entries(structuredClone(previous?.chokepoints ?? {}));
    this.chokepointReception = new Reception(new Map(spells.map(([id, { reception }]) => [id, reception])));
  }

  hear({ mmsi, name, at, fix, shipType }: Report): void {
    this.messages++;
    this.startedAt ??= at;
    this.now = Math.max(this.now, at);

    let vessel = this.vessels.get(mmsi);
    if (!vessel) {
      vessel = { mmsi, name, shipType, heardAt: at, fix: undefined, fixedAt: 0, visit: undefined };
      this.vessels.set(mmsi, vessel);
    }
    if (name && name !== vessel.name) vessel.name = name;
    vessel.shipType = shipType ?? vessel.shipType;
    if (at < vessel.heardAt) return;
    if (fix) {
      this.noteSilence(vessel, fix, at);
      this.noteVisit(vessel, fix, at);
      this.cellReception.note(cellOf(fix), at);
      [vessel.fix, vessel.fixedAt] = [fix, at];
    }
    // A silence ends only with a position, which says where the ship came back.
    if (fix || at - vessel.heardAt <= DARK.after) vessel.heardAt = at;
  }

  /** Moored ships switch off as a matter of course, and where nobody else was heard, it is the receiver that fell silent. */
  private noteSilence(vessel: Vessel, fix: Fix, at: number): void {
    const { fix: last, heardAt } = vessel;
    if (!last || at - heardAt <= DARK.after || (last.speed ?? 0) < DARK.leastKnots) return;
    if (!this.cellReception.wasUnbroken(cellOf(last), heardAt, at)) return;
    this.darkShips.push({
      mmsi: String(vessel.mmsi),
      name: nameOf(vessel),
      location: pointOf(last),
      silentFrom: heardAt,
      heardAgainAt: at,
      heardAgainIn: pointOf(fix),
    });
  }

  private noteVisit(vessel: Vessel, fix: Fix, at: number): void {
    const chokepoint = chokepointAt(fix)?.id;
    if (!chokepoint) {
      vessel.visit = undefined;
      return;
    }
    this.chokepointReception.note(chokepoint, at);
    if (vessel.visit?.chokepoint !== chokepoint) {
      // A ship that is inside when we first hear it may have been counted before we reconnected.
      const lately = at - (vessel.fix ? CROSSING.oncePer : FORGET_AFTER);
      const isCounted = this.crossings.some(
        (past) => past.mmsi === vessel.mmsi && past.chokepoint === chokepoint && past.at > lately,
      );
      vessel.visit = { chokepoint, from: fix, since: at, isCounted };
    }
    const { visit } = vessel;
    if (visit.isCounted || at - visit.since < CROSSING.leastStay || distanceKm(visit.from, fix) < CROSSING.leastKm)
      return;
    visit.isCounted = true;
    this.crossings.push({ chokepoint, mmsi: vessel.mmsi, kind: kindOf(vessel.shipType), at });
  }

  snapshot(): Parsed<Picture> {
    const { now, startedAt = now } = this;
    const present: Placed[] = [];
    for (const vessel of this.vessels.values()) {
      if (now - vessel.heardAt > FORGET_AFTER) this.vessels.delete(vessel.mmsi);
      else if (vessel.fix && now - vessel.fixedAt <= PRESENT_FOR) present.push(vessel as Placed);
    }
    this.crossings = this.crossings.filter(({ at }) => now - at < DAY);
    this.darkShips = this.darkShips.filter(({ heardAgainAt }) => now - heardAgainAt <= DARK.reportedFor);
    this.cellReception.keepSince(now - FORGET_AFTER);
    const inside = countBy(present, ({ visit }) => visit?.chokepoint ?? '');
    const heard = [...this.chokepointReception.keepSince(now - DAY)];
    const minutes = Math.floor((now - startedAt) / MINUTE);
    const isSettled = now - startedAt > DARK.after;
    return {
      data: {
        at: now,
        isSettled,
        messages: this.messages,
        vessels: present.length,
        zones: zonesOf(present),
        chokepoints: Object.fromEntries(
          heard.map(([id, reception]) => [id, { vessels: inside[id] ?? 0, reception: [...reception] }]),
        ),
        crossings: this.crossings,
        darkShips: this.darkShips,
        militaryVessels: present.filter(({ shipType }) => isMilitary(shipType)).map(toReport),
        tankers: present.filter(({ shipType }) => kindOf(shipType) === 'tanker').map(toReport),
      },
      observedAt: now,
      missing: isSettled
        ? undefined
        : `The connection is ${minutes} minutes old: counts are low for the first 30, and no ship can be seen to go dark in the first 60.`,
      note: 'Receivers are on land, so the open sea and some coasts are blank.',
    };
  }
}
