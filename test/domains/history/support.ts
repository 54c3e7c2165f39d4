import { Type } from '@sinclair/typebox';
import { buildCatalogue, type Catalogue } from '../../../src/core/catalogue.ts';
import { defineSource, type Source } from '../../../src/core/dataset/dataset.ts';
import { soleDocument } from '../../../src/core/dataset/document.ts';
import type { DomainName } from '../../../src/core/dataset/domain-names.ts';
import type { RecordDraft } from '../../../src/core/dataset/record.ts';
import { history } from '../../../src/domains/history/index.ts';
import { readJson } from '../../../src/formats/documents.ts';
import { DAY, HOUR, toIso } from '../../../src/lib/time/time.ts';
import type { DataDir } from '../../../src/store/data-dir.ts';
import { type Call, type Circumstances, callsOn, type Json } from '../../support/calls.ts';
import { exampleProvider } from '../../support/example-source.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

export type Row = Partial<RecordDraft> & { readonly key: string };

/** Its reply is a list of records. */
export function recordSource(id: string, domain: DomainName, traits: Partial<Source<Row[]>> = {}): Source<Row[]> {
  const source = defineSource({
    id,
    provider: { ...exampleProvider, id },
    domain,
    schema: Type.Array(Type.Any()),
    every: HOUR,
    maxFetchAge: 2 * DAY,
    health: { minRows: 0, maxShrink: 1 },
    fetch: async () => [],
    parse: (documents) => ({ data: readJson(soleDocument(documents), Type.Array(Type.Any())), observedAt: undefined }),
    countRows: (rows) => rows.length,
    records: (rows) =>
      rows.map((row) => ({ category: 'row', title: row.key, countries: [], severity: 'info', ...row })),
  });
  return { ...source, ...traits };
}

export const wire = recordSource('wire', 'news');
export const gauges = recordSource('gauges', 'hazards');
export const register = recordSource('register', 'sanctions', { register: true });

export const smallCatalogue: Catalogue = buildCatalogue([
  { name: 'news', datasets: [wire, gauges, register], tools: [], routes: [] },
  history,
]);

/** Midnight, so many days into 2026. */
export const dayTime = (day: number): number => Date.UTC(2026, 0, 1) + day * DAY;
export const dayIso = (day: number): string => toIso(dayTime(day));

export interface Archive {
  readonly dataDir: DataDir;
  learn(source: Source<Row[]>, day: number, rows: readonly (Row | string)[]): Promise<unknown>;
  /** By default, on the latest day that anything was learned. */
  call(...call: [...Parameters<Call>, circumstances?: Circumstances]): Promise<Json>;
}

export function archive(dataDir = emptyDataDir()): Archive {
  let today = 0;
  return {
    dataDir,
    learn(source, day, rows) {
      today = Math.max(today, day);
      const reply = rows.map((row) => (typeof row === 'string' ? { key: row } : row));
      return ingest(dataDir, source, [documentOf('rows.json', reply)], { at: dayIso(day) });
    },
    call: (operation, args, circumstances) =>
      callsOn(dataDir, { now: dayIso(today), catalogue: smallCatalogue, ...circumstances })(operation, args),
  };
}

export const keysOf = (records: readonly { id: string }[]): string[] =>
  records.map(({ id }) => id.replace(/^.*?:/, ''));

export const opsOf = ({ changes }: Json): string[] =>
  changes.map(({ op, record }: Json) => `${op} ${keysOf([record])}`);

const CONCEPTS = [/truce|ceasefire|armistice/i, /ship|vessel/i, /earthquake|tremor/i];

/** Stands in for a model: one dimension for each set of synonyms, and a last one for any other text. */
export function conceptsOf(text: string): number[] {
  const held = CONCEPTS.map((words) => Number(words.test(text)));
  return [...held, Number(!held.includes(1))];
}
