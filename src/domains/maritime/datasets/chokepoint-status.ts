import { defineDerived } from '../../../core/dataset/dataset.ts';
import { dataOf, rowsOf } from '../../../core/dataset/reading.ts';
import { distanceKm, type Point } from '../../../lib/geo/geo.ts';
import { DAY } from '../../../lib/time/time.ts';
import { isArmed, recentIncidents } from '../../conflict/index.ts';
import type { NaturalEvent } from '../../hazards/index.ts';
import { gdacsAlerts } from '../../hazards/index.ts';
import { type Assessment, assessChokepoint } from '../model/chokepoint-assessment.ts';
import { estimateFlow, type Flow } from '../model/transit-trends.ts';
import { type Chokepoint, chokepoints } from './chokepoints.ts';
import { dailyTransits } from './daily-transits.ts';
import { navigationWarnings } from './navigation-warnings.ts';
import { ifCurrent, ships } from './ships.ts';

const WEEK = 7 * DAY;
const HAZARD_KM = 500;
/** News places an attack at sea in the nearest town, and gives only its day. */
const SAME_PLACE_KM = 100;

interface Sighting {
  readonly location: Point;
  readonly occurredAt: number;
}

function isSameAttack(warning: Sighting, event: Sighting): boolean {
  const noon = event.occurredAt + DAY / 2;
  return Math.abs(warning.occurredAt - noon) <= DAY && distanceKm(warning.location, event.location) <= SAME_PLACE_KM;
}

export const chokepointStatus = defineDerived({
  id: 'chokepoint-status',
  inputs: { chokepoints, transits: dailyTransits, ships, warnings: navigationWarnings, conflict: recentIncidents },
  derive({ transits, ships, warnings, conflict }, { recordsOf }): (Assessment & { readonly chokepoint: Chokepoint })[] {
    // From the ledger, because a warning of an attack is cancelled within days.
    const incidents = warnings.ok
      ? recordsOf(navigationWarnings, WEEK).flatMap(({ category, occurredAt, location }) =>
          category === 'maritime-incident' && location && warnings.fetchedAt - (occurredAt ?? 0) <= WEEK
            ? [{ location, occurredAt: occurredAt ?? 0 }]
            : [],
        )
      : undefined;
    const armedEvents = conflict.ok
      ? conflict.data.incidents.filter(
          (event) =>
            isArmed(event) &&
            conflict.fetchedAt - event.occurredAt <= WEEK &&
            !incidents?.some((warning) => isSameAttack(warning, event)),
        )
      : undefined;
    const evidence = {
      picture: ifCurrent(ships),
      warnings: dataOf(warnings)?.map(({ positions }) => positions),
      incidents: incidents?.map(({ location }) => location),
      armedEvents: armedEvents?.map(({ location }) => location),
    };
    return chokepoints.data.map((chokepoint) => ({
      chokepoint,
      ...assessChokepoint(chokepoint, { ...evidence, history: dataOf(transits)?.[chokepoint.id] }),
    }));
  },
});

function nearestHazard(point: Point, alerts: readonly NaturalEvent[]): NaturalEvent | undefined {
  const kmTo = ({ lat, lon }: NaturalEvent): number => distanceKm(point, { latitude: lat, longitude: lon });
  return alerts
    .filter(
      (alert) =>
        !alert.closed && (alert.alertLevel === 'red' || alert.alertLevel === 'orange') && kmTo(alert) <= HAZARD_KM,
    )
    .sort((a, b) => kmTo(a) - kmTo(b))[0];
}

/** By chokepoint id. Null without PortWatch. */
export const chokepointFlows = defineDerived({
  id: 'chokepoint-flows',
  inputs: { chokepoints, transits: dailyTransits, alerts: gdacsAlerts },
  derive({ transits, alerts }): Record<string, Flow> | null {
    if (!transits.ok) return null;
    const flows: Record<string, Flow> = {};
    for (const { id, baselineMbd, location } of chokepoints.data) {
      const flow = baselineMbd && estimateFlow(transits.data[id] ?? [], baselineMbd);
      const hazard = nearestHazard(location, rowsOf(alerts));
      if (flow)
        flows[id] = { ...flow, hazardAlertLevel: hazard?.alertLevel?.toUpperCase(), hazardAlertName: hazard?.title };
    }
    return flows;
  },
});
