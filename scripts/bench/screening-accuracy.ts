// Recall and false alarms on real names. WM_SCREENING_FILES names a folder with these files:
// - sdn.csv, add.csv, alt.csv (OFAC, July 2021) and un.xml (February 2026), from the test data of moov-io/watchman at d299005f.
// - people.txt, one name a line: the footballers of openfootball/players at 125d20f.
// - companies.txt: the issuers, other than ETFs, of datasets/nasdaq-listings at 31d3809.
// - world-companies.txt: the other names with a country in JerBouma/FinanceDatabase at 268be5d, from the exchanges AMS, ASX,
//   ATH, BRU, CPH, HEL, JPX, KSC, LSE, MCE, OSL, SET, SHH, STO, TLV and VIE.
// - companies-with-cities.txt: the same, as "name, city, country".
//
// From each entry, one Latin alias (chosen by hash) and all names in Arabic or Cyrillic script are taken out of the index.
// One is found if its own entry is. An alias is "like" a listed name if their letter triples overlap by half (Dice's
// coefficient). Typos and notes are invented. Any hit on an unlisted name is a false alarm, a true namesake too.
//
// Entries and unlisted names are split in two by hash, so a party on both lists may be in both halves.
// Change the matcher only while looking at the other half: WM_SCREENING_HALF=tuning.
import { join } from 'node:path';
import { readDocument } from '../../src/cli/files.ts';
import { RowReader } from '../../src/core/dataset/rows.ts';
import { ofacSdn } from '../../src/domains/sanctions/datasets/ofac.ts';
import { unList } from '../../src/domains/sanctions/datasets/un.ts';
import { buildIndex, type ListIndex } from '../../src/domains/sanctions/model/screening/list-index.ts';
import { DEFAULT_THRESHOLD, MATCH_FROM, matchesIn } from '../../src/domains/sanctions/model/screening/matches.ts';
import { readText } from '../../src/formats/documents.ts';
import { readOfacTable } from '../../src/providers/ofac/csv.ts';
import { hashOf, holdOut, inCells } from './support/name-variants.ts';

const THRESHOLDS = [0.7, DEFAULT_THRESHOLD, MATCH_FROM];
const [LOWEST = 0] = THRESHOLDS;
const folder = process.env.WM_SCREENING_FILES;
if (!folder) {
  console.log('Skipped: WM_SCREENING_FILES is not set.');
  process.exit(0);
}

const file = (name: string) => readDocument(join(folder, name), 100);
const isMeasured = (key: string): boolean =>
  hashOf(`half ${key}`) % 2 === (process.env.WM_SCREENING_HALF === 'tuning' ? 0 : 1);
const now = Date.now();
const context = { now, previous: undefined, list: () => [], byHand: true, force: true, rows: new RowReader(now) };
const lists = [
  await ofacSdn.parse(['sdn.csv', 'add.csv', 'alt.csv'].map(file), context),
  await unList.parse([file('un.xml')], context),
];

const addresses = new Map(
  readOfacTable(file('add.csv')).rows.map(([id, , ...parts]) => [id, parts.slice(0, 3).filter(Boolean).join(', ')]),
);

const scores = new Map<string, number[]>();
const note = (kind: string, score = 0): number => scores.getOrInsert(kind, []).push(score);
const indexes: ListIndex[] = [];
for (const { data } of lists) {
  const split = data.entries.map(holdOut);
  const index = await buildIndex(split.map(({ kept }) => kept));
  indexes.push(index);
  console.log(`${data.entries.length} entries`);
  const cells = data.entries.flatMap((entry) =>
    inCells(entry, addresses.get(entry.id)).map(([kind, name]) => ({ id: entry.id, name, kind })),
  );
  for (const { id, name, kind } of [...split.flatMap(({ variants }) => variants), ...cells]) {
    if (!isMeasured(id)) continue;
    note(`found: ${kind}`, matchesIn(index, { name }, LOWEST).find(({ entry }) => entry.id === id)?.score);
  }
}
for (const kind of ['people', 'companies', 'world-companies', 'companies-with-cities']) {
  for (const name of readText(file(`${kind}.txt`))
    .trim()
    .split('\n')
    .filter(isMeasured)) {
    note(
      `false alarms: ${kind}`,
      Math.max(...indexes.map((index) => matchesIn(index, { name }, LOWEST)[0]?.score ?? 0)),
    );
  }
}
for (const [kind, all] of scores) {
  const share = (least: number): string => {
    const count = all.filter((score) => score >= least).length;
    return `${((100 * count) / all.length).toFixed(1)}% (${count})`;
  };
  console.log(`${kind} (${all.length}): ${THRESHOLDS.map((least) => `${share(least)} from ${least}`).join(', ')}`);
}
