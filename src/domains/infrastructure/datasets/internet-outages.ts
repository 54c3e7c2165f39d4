import { defineDerived } from '../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { distinct } from '../../../lib/collections.ts';
import { HOUR } from '../../../lib/time/time.ts';
import { OUTAGE_SEVERITIES, type Outage } from '../model/outage.ts';
import { iodaOutages } from './ioda-outages.ts';
import { radarOutages } from './radar-outages.ts';

const SAME_ONSET = 3 * HOUR;

const rank = ({ severity }: Outage): number => OUTAGE_SEVERITIES.indexOf(severity);

/** A report that is over, or narrower, must not hide what IODA sees. */
function explains(report: Outage, detection: Outage): boolean {
  return (
    report.countryCode === detection.countryCode &&
    Math.abs(report.detectedAt - detection.detectedAt) <= SAME_ONSET &&
    rank(report) >= rank(detection) &&
    (report.ongoing || !detection.ongoing)
  );
}

/** Ongoing outages first, then the newest: Radar's of 28 days and IODA's of 7. One that both saw is listed once. */
export const internetOutages = defineDerived({
  id: 'internet-outages',
  inputs: { radar: radarOutages, ioda: iodaOutages },
  derive({ radar, ioda }): Outage[] {
    const reports = rowsOf(radar);
    const detections = ioda.ok ? ioda.data.outages : [];
    const withWitnesses = reports.map((report) => {
      const witnesses = [report, ...detections.filter((detection) => explains(report, detection))];
      return { ...report, sources: distinct(witnesses.flatMap(({ sources }) => sources)) };
    });
    const unexplained = detections.filter((detection) => !reports.some((report) => explains(report, detection)));
    return [...withWitnesses, ...unexplained].sort(
      (a, b) => Number(b.ongoing) - Number(a.ongoing) || b.detectedAt - a.detectedAt,
    );
  },
});
