import type { DomainName } from '../../../src/core/dataset/domain-names.ts';
import type { LedgerRecord } from '../../../src/core/dataset/record.ts';
import { countryCode, countryNames } from '../../../src/lib/geo/countries.ts';
import { HOUR } from '../../../src/lib/time/time.ts';

let state = 1;
/** Seeded, so that every run measures the same history. */
export function random(): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

export const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
/** The nth item comes about 1/n as often as the first. */
const pickZipf = <T>(items: readonly T[]): T => items[Math.floor((items.length + 1) ** random()) - 1];

const ACTORS =
  `rebels,police,farmers,dockworkers,hackers,regulators,ministers,investors,doctors,pirates,students,miners,airlines,
banks,scientists,soldiers,judges,refugees,insurers,engineers,voters,smugglers,diplomats,firefighters,teachers`.split(
    /,\s*/,
  );
const DEEDS = `attack,blockade,investigate,abandon,warn of,protest against,agree on,suspend,rebuild,seize,evacuate,fund,
sabotage,reopen,dispute,monitor,ban,survive,report,delay`.split(/,\s*/);
const THINGS =
  `oil tanker,gas pipeline,ceasefire,wheat exports,power grid,cholera outbreak,flooded towns,border crossing,
interest rates,copper mine,election result,missile test,undersea cable,hospital network,wildfire,container port,sanctions,
nuclear plant,drought relief,rail strike,earthquake damage,currency crisis,vaccine supply,drone factory,fishing fleet,
data centre,peace talks,fuel subsidy,chip factory,dam collapse`.split(/,\s*/);
const COUNTRIES = countryNames();
const WORDS = Array.from({ length: 50_000 }, () =>
  Array.from({ length: 3 }, () => pick([...'bdfgklmnprstvz']) + pick([...'aeiou'])).join(''),
);
const HOT_SPOTS = Array.from({ length: 300 }, () => ({
  latitude: random() * 110 - 45,
  longitude: random() * 350 - 175,
}));

export const commonCountry = (): string => countryCode(pickZipf(COUNTRIES)) ?? 'US';
export const hotSpot = (): { latitude: number; longitude: number } => pickZipf(HOT_SPOTS);
export const headline = (): string => `${pick(ACTORS)} ${pick(DEEDS)} ${pick(THINGS)} in ${pickZipf(COUNTRIES)}`;
const words = (count: number): string => Array.from({ length: count }, () => pickZipf(WORDS)).join(' ');

/** The dataset, its domain, and its share of the records in percent. Only the first two have no points. */
const AUTHORS: [string, DomainName, number][] = [
  ['news-feeds', 'news', 70],
  ['ioda', 'infrastructure', 2],
  ['gdelt-events/conflict', 'conflict', 15],
  ['usgs-earthquakes', 'hazards', 7],
  ['nws-alerts', 'climate', 5],
  ['nga-msi', 'maritime', 1],
];
const BY_SHARE = AUTHORS.flatMap((author) => Array<typeof author>(author[2]).fill(author));

export function inventedRecord(topic: string, learnedAt: number): LedgerRecord {
  const [dataset, domain] = pick(BY_SHARE);
  const { latitude, longitude } = hotSpot();
  const isPlaced = domain !== 'news' && domain !== 'infrastructure';
  return {
    id: `${dataset}:${Bun.hash(`${random()} ${learnedAt}`).toString(16)}`,
    dataset,
    domain,
    category: 'general',
    title: `${topic} ${words(5)}`,
    summary: domain === 'news' ? '' : words(20),
    url: `https://news.example/world/${words(8).replaceAll(' ', '-')}`,
    publisher: 'Example Wire',
    occurredAt: learnedAt - Math.round(random() * 6 * HOUR),
    learnedAt,
    countries: [commonCountry()],
    location: isPlaced ? { latitude: latitude + random() * 6 - 3, longitude: longitude + random() * 6 - 3 } : null,
    severity: 'low',
  };
}
