import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../../core/dataset/dataset.ts';
import { type Document, soleDocument, unreadable } from '../../../../core/dataset/document.ts';
import type { RecordDraft } from '../../../../core/dataset/record.ts';
import { RowReader } from '../../../../core/dataset/rows.ts';
import { readText } from '../../../../formats/documents.ts';
import { headerIn, readTableRows } from '../../../../formats/table.ts';
import { quote } from '../../../../lib/text/text.ts';
import { DAY } from '../../../../lib/time/time.ts';
import { operator } from '../../../../providers/operator.ts';
import { dayReader } from '../../model/date-order.ts';
import { type Conventions, decimalMarkOf, OperatorRow } from '../../model/incidents/operator-row.ts';

const MAX_ROWS = 2000;
const CITATION_COLUMNS = ['source', 'url'];
const DAY_COLUMNS = ['start', 'updated', 'end', 'announced'];
const AMOUNT_COLUMNS = ['offline_mbd', 'offline_bcm_yr'];

interface Table<S extends TSchema> {
  readonly name: string;
  readonly schema: S;
  /** The first is one that no other table has. */
  readonly required: readonly string[];
  readonly optional: readonly string[];
  read(row: OperatorRow): Static<S> & { readonly id: string };
  record(entry: Static<S>): RecordDraft;
}

/** A first look at the file, whose bad rows are left for the second to name. */
function conventionsOf(document: Document, columns: readonly string[], delimiter: string | undefined): Conventions {
  const rows = readTableRows(document, new RowReader(0), { columns, read: (cells) => cells, mayBeMostlyBad: true });
  if (rows.length > MAX_ROWS) throw unreadable(document, `it has more than ${MAX_ROWS} rows.`);
  const cellsOf = (names: string[]): string[] => rows.flatMap((cells) => names.map((name) => cells[name] ?? ''));
  return {
    dayOf: dayReader(cellsOf(DAY_COLUMNS).join('\n')),
    decimalMark: decimalMarkOf(cellsOf(AMOUNT_COLUMNS), delimiter),
  };
}

/** A list that the operator keeps as a CSV file. Each file replaces the one before. */
export function operatorTable<S extends TSchema>(table: Table<S>): Source<Static<S>[]> {
  return defineSource({
    id: `operator/${table.name}`,
    provider: operator,
    proof: { level: 'none', note: 'The format is our own, so there is no reply to prove it against.' },
    domain: 'energy',
    schema: Type.Array(table.schema),
    every: 30 * DAY,
    maxFetchAge: 30 * DAY,
    health: { minRows: 0, maxShrink: 0.5 },
    register: true,
    claims: (document) => headerIn(readText(document), table.required.slice(0, 1)) !== undefined,
    parse(documents, { rows }) {
      const document = soleDocument(documents);
      const header = headerIn(readText(document), table.required);
      const present = [...table.optional, ...CITATION_COLUMNS].filter((column) => header?.has(column));
      const columns = [...table.required, ...present];
      const conventions = conventionsOf(document, columns, header?.delimiter);
      const ids = new Set<string>();
      const data = readTableRows(document, rows, {
        columns,
        key: ({ id }) => id,
        read(cells, optional) {
          if (Object.values(cells).some((cell) => cell.includes('\uFFFD')))
            throw new Error("it is not UTF-8. Name the file's encoding, as in ingest --encoding windows-1252");
          const row = new OperatorRow(cells, conventions, optional);
          const entry = table.read(row);
          if (ids.has(entry.id)) throw row.refusal('id', `an earlier row has ${quote(entry.id)} too.`);
          if (entry.id.startsWith('news-'))
            throw row.refusal('id', '"news-" starts the ids of rows read from headlines.');
          ids.add(entry.id);
          return entry;
        },
        mayBeMostlyBad: true,
      });
      if (data.length === 0 && rows.skippedCount > 0)
        throw unreadable(document, `it has no good row. ${rows.report().missing}`);
      return { data, observedAt: undefined };
    },
    countRows: (entries) => entries.length,
    recordLimits: { upTo: 'high', lacks: ['location'] },
    records: (entries) => entries.map(table.record),
  });
}
