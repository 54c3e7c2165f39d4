import { type Static, Type } from '@sinclair/typebox';
import { defineDerived, soleInput } from '../../../core/dataset/dataset.ts';
import { Choice, CountryCode, EpochMsText } from '../../../core/schema.ts';
import { addTo } from '../../../lib/collections.ts';
import { countryName } from '../../../lib/geo/countries.ts';
import { cleanText, compareText } from '../../../lib/text/text.ts';
import { type EntityType, LISTED_TYPES } from '../model/entry.ts';
import { NEW_FOR_DAYS, type Party, sanctionedParties } from './parties.ts';

/** The most entries that `pressure` lists. */
export const RECENT_ENTRIES = 60;

const typeConstant = (type: EntityType) =>
  `SANCTIONS_ENTITY_TYPE_${type === 'unknown' ? 'UNSPECIFIED' : (type.toUpperCase() as Uppercase<typeof type>)}` as const;

const NewEntryCount = Type.Optional(
  Type.Integer({ description: `Listed in the ${NEW_FOR_DAYS} days before the fetch. Absent if no date is known.` }),
);
const counts = { newEntryCount: NewEntryCount, vesselCount: Type.Integer(), aircraftCount: Type.Integer() };

const RecentEntry = Type.Object({
  id: Type.String(),
  name: Type.String(),
  entityType: Choice(LISTED_TYPES.map(typeConstant)),
  countryCodes: Type.Array(CountryCode, { description: 'Of its addresses.' }),
  countryNames: Type.Array(Type.String()),
  nationalities: Type.Optional(Type.Array(CountryCode)),
  flag: Type.Optional(CountryCode),
  programs: Type.Array(Type.String()),
  sourceLists: Type.Array(Type.String()),
  effectiveAt: Type.Optional(EpochMsText),
  isNew: Type.Optional(Type.Boolean()),
  note: Type.Optional(Type.String({ description: "The start of the list's remarks." })),
});

const Totals = Type.Object({
  fetchedAt: EpochMsText,
  datasetDate: Type.Optional(EpochMsText),
  totalCount: Type.Integer({ description: 'A party on both lists counts once.' }),
  sdnCount: Type.Optional(Type.Integer()),
  consolidatedCount: Type.Optional(Type.Integer()),
  ...counts,
  countries: Type.Array(
    Type.Object({
      countryCode: CountryCode,
      countryName: Type.String(),
      pressureScore: Type.Integer({
        description: '0-100, from how many listed parties have an address there, and how many are new.',
      }),
      entryCount: Type.Integer(),
      ...counts,
    }),
  ),
  programs: Type.Array(
    Type.Object({ program: Type.String(), entryCount: Type.Integer(), newEntryCount: NewEntryCount }),
  ),
});

export const Pressure = Type.Object({ ...Totals.properties, entries: Type.Array(RecentEntry) });

export function toRecentEntry({ entry, lists, isNew }: Party): Static<typeof RecentEntry> {
  return {
    id: entry.id,
    name: entry.name,
    entityType: typeConstant(entry.type),
    countryCodes: entry.countries,
    countryNames: entry.countries.map(countryName),
    nationalities: entry.nationalities,
    flag: entry.flag,
    programs: entry.programs,
    sourceLists: [...lists],
    effectiveAt: entry.listedAt?.toString(),
    isNew,
    note: entry.remarks && cleanText(entry.remarks, 120),
  };
}

/** Counts run from one to thousands, so the scale is logarithmic. 10,000 entries give 90, and new ones up to 10 more. */
export function pressureScore(entries: number, newEntries = 0): number {
  const standing = Math.min(90, (90 * Math.log1p(entries)) / Math.log1p(10_000));
  return Math.round(standing + Math.min(10, Math.sqrt(newEntries)));
}

/** The largest group first. A party is in the group of each of its keys. */
function groups(parties: readonly Party[], keysOf: (party: Party) => readonly string[]): [string, Party[]][] {
  const byKey = new Map<string, Party[]>();
  for (const party of parties) {
    for (const key of keysOf(party)) addTo(byKey, key, party);
  }
  return [...byKey].sort(([keyA, a], [keyB, b]) => b.length - a.length || compareText(keyA, keyB));
}

export const sanctionsPressure = defineDerived({
  id: 'sanctions-pressure',
  inputs: { all: sanctionedParties },
  derive(inputs): Static<typeof Totals> {
    const all = soleInput(inputs.all);
    const { parties, countByList, issuedAt } = all.data;
    const anyDated = parties.some(({ isNew }) => isNew !== undefined);
    const countNew = (group: readonly Party[]): number | undefined =>
      anyDated ? group.filter(({ isNew }) => isNew).length : undefined;
    const countsOf = (group: readonly Party[]) => ({
      newEntryCount: countNew(group),
      vesselCount: group.filter(({ entry }) => entry.type === 'vessel').length,
      aircraftCount: group.filter(({ entry }) => entry.type === 'aircraft').length,
    });
    return {
      fetchedAt: String(all.fetchedAt),
      datasetDate: issuedAt?.toString(),
      totalCount: parties.length,
      sdnCount: countByList.SDN,
      consolidatedCount: countByList.CONSOLIDATED,
      ...countsOf(parties),
      countries: groups(parties, ({ entry }) => entry.countries).map(([countryCode, group]) => ({
        countryCode,
        countryName: countryName(countryCode),
        pressureScore: pressureScore(group.length, countNew(group)),
        entryCount: group.length,
        ...countsOf(group),
      })),
      programs: groups(parties, ({ entry }) => entry.programs).map(([program, group]) => ({
        program,
        entryCount: group.length,
        newEntryCount: countNew(group),
      })),
    };
  },
});
