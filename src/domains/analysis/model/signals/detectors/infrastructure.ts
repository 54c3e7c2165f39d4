import { distinct } from '../../../../../lib/collections.ts';
import { airportAlerts } from '../../../../aviation/index.ts';
import { energyDisruptions, fuelShortages } from '../../../../energy/index.ts';
import { internetOutages } from '../../../../infrastructure/index.ts';
import { darkShipEvents, transitDrops } from '../../../../maritime/index.ts';
import { detector, graded } from '../../detector.ts';

export const shipping = [
  detector('SHIPPING_DISRUPTION', transitDrops, (drops) =>
    drops.map(({ key, title, summary, severity, countries }) => ({
      key,
      summary: `${title}. ${summary}`,
      level: severity === 'high' ? 'HIGH' : 'MEDIUM',
      countries,
    })),
  ),
  detector('SHIPPING_DISRUPTION', darkShipEvents, (events) =>
    events.flatMap(({ id, darkShips = 0, region, countries }) =>
      graded(darkShips, [3, 10], { key: id, summary: `${darkShips} ships fell silent on AIS: ${region}.`, countries }),
    ),
  ),
];

export const outages = [
  detector('INFRASTRUCTURE_OUTAGE', internetOutages, (all) =>
    all
      .filter(({ ongoing, severity }) => ongoing && /MAJOR|TOTAL/.test(severity))
      .map(({ id, title, severity, confirmed, countryCode }) => ({
        key: id,
        summary: `${title}.`,
        level: confirmed && severity === 'OUTAGE_SEVERITY_TOTAL' ? 'HIGH' : 'MEDIUM',
        countries: distinct([countryCode]),
      })),
  ),
  detector('INFRASTRUCTURE_OUTAGE', airportAlerts, (airports) =>
    airports
      .filter(({ delayType }) => delayType === 'FLIGHT_DELAY_TYPE_CLOSURE')
      .map(({ iata, name = iata, countryCode }) => ({
        key: iata,
        summary: `Airport closed: ${name}.`,
        level: 'LOW',
        countries: [countryCode],
      })),
  ),
];

/** What rules read from headlines is unverified, so it stays low and joins no composite. */
export const energy = [
  detector('INFRASTRUCTURE_OUTAGE', energyDisruptions, ({ rows }) =>
    rows
      .filter(({ endAt, eventType }) => !endAt && eventType !== 'maintenance')
      .map(({ id, method, shortDescription, countries, lastEvidenceUpdate }) => ({
        key: `energy-${id}`,
        summary: method === 'rules' ? `Unverified headline: ${shortDescription}` : shortDescription,
        level: method === 'rules' ? 'LOW' : 'MEDIUM',
        countries,
        at: Date.parse(lastEvidenceUpdate),
      })),
  ),
  detector('COMMODITY_SHOCK', fuelShortages, ({ rows }) =>
    rows
      .filter(({ resolvedAt }) => !resolvedAt)
      .map(({ id, method, severity, shortDescription, country, lastConfirmed }) => ({
        key: `shortage-${id}`,
        summary: method === 'rules' ? `Unverified headline: ${shortDescription}` : shortDescription,
        level: severity === 'confirmed' ? 'MEDIUM' : 'LOW',
        countries: [country],
        at: Date.parse(lastConfirmed),
      })),
  ),
];
