import { countryName } from '../../../../../lib/geo/countries.ts';
import { round } from '../../../../../lib/numbers.ts';
import { DAY, newest } from '../../../../../lib/time/time.ts';
import { gdeltReports, isArmed, isCorroborated, weightByCoverage } from '../../../../conflict/index.ts';
import { exploitedVulnerabilities } from '../../../../cyber/index.ts';
import { THEATERS, theaterPosture } from '../../../../military/index.ts';
import { sanctionedParties } from '../../../../sanctions/index.ts';
import { countryRisk } from '../../../datasets/risk/country-risk.ts';
import { detector, graded, RECENT } from '../../detector.ts';

export const militaryActivity = detector('MILITARY_FLIGHT_SURGE', theaterPosture, (postures) =>
  postures?.flatMap(({ theater, postureLevel, activeFlights }) =>
    THEATERS.filter(({ id }) => id === theater && postureLevel !== 'normal').map(({ name, countries }) => ({
      key: theater,
      summary: `Military activity is ${postureLevel} around ${name}: ${activeFlights} aircraft tracked.`,
      level: postureLevel === 'critical' ? 'HIGH' : 'MEDIUM',
      countries,
    })),
  ),
);

/** From GDELT alone, so that both periods are counted alike. Rates are per file read. */
export const unrestSurges = detector('UNREST_SURGE', gdeltReports, (week) => {
  const yesterday = (newest(week.days.map(({ start }) => start)) ?? 0) - DAY;
  const slots = week.days.flatMap((day) => day.slots);
  const filesBefore = slots.filter((slot) => slot < yesterday).length;
  if (filesBefore === 0) return undefined;
  const unrest = week.reports.filter((report) => isCorroborated(report) && !isArmed(report));
  return [...Map.groupBy(unrest, ({ countryCode }) => countryCode)].flatMap(([country, events]) => {
    const lately = events.filter(({ occurredAt }) => occurredAt >= yesterday).length;
    const usual = ((events.length - lately) * (slots.length - filesBefore)) / filesBefore;
    if (!country || lately < 2 * usual) return [];
    return graded(lately * weightByCoverage(week, country), [3, 10], {
      key: country,
      summary: `${lately} protests, strikes or riots reported in ${countryName(country)} since yesterday, where the days before suggest ${round(usual, 1)}.`,
      countries: [country],
    });
  });
});

export const exploits = detector('CYBER_ESCALATION', exploitedVulnerabilities, (vulnerabilities, now) => {
  const added = vulnerabilities.filter(({ dateAdded = '' }) => now - Date.parse(dateAdded) <= RECENT);
  if (added.length === 0) return [];
  const isGrave = added.length >= 5 || added.some(({ ransomwareUse }) => ransomwareUse === 'Known');
  const named = added.slice(0, 5).map(({ cveId }) => cveId);
  const summary = `Newly listed by CISA as exploited: ${named.join(', ')} (${added.length} in all).`;
  return [{ key: 'kev', summary, level: isGrave ? 'MEDIUM' : 'LOW', countries: [] }];
});

export const designations = detector('SANCTIONS_SURGE', sanctionedParties, ({ parties }, now) => {
  const countries = parties.flatMap(({ entry }) =>
    now - (entry.listedAt ?? entry.firstSeenAt ?? 0) <= RECENT ? entry.countries : [],
  );
  return [...Map.groupBy(countries, String)].flatMap(([country, { length }]) =>
    graded(length, [5, 25], {
      key: country,
      summary: `${length} parties in ${countryName(country)} were sanctioned in two days.`,
      countries: [country],
    }),
  );
});

export const riskJumps = detector('RISK_SCORE_SPIKE', countryRisk, ({ scores }) => {
  if (scores.every(({ dynamicScore }) => dynamicScore === undefined)) return undefined;
  return scores.flatMap(({ region, combinedScore, dynamicScore = 0 }) =>
    graded(dynamicScore, [10, 20], {
      key: region,
      summary: `The risk score of ${countryName(region)} rose by ${dynamicScore} in a day, to ${combinedScore}.`,
      countries: [region],
    }),
  );
});
