import type { Document } from '../../../src/core/dataset/document.ts';
import type { ListEntry } from '../../../src/domains/sanctions/model/entry.ts';
import { documentOf } from '../../support/folders.ts';

export function entryOf(name: string, rest: Partial<ListEntry> = {}): ListEntry {
  return { id: name, name, type: 'entity', programs: [], countries: [], aliases: [], ...rest };
}

export interface SdnRow {
  readonly id: number;
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly remarks?: string;
  /** Of its address; Iran by default. */
  readonly country?: string;
}

/** sdn.csv, alt.csv and add.csv. */
export function sdnFiles(rows: readonly SdnRow[]): Document[] {
  const file = (name: string, lines: string[]): Document => documentOf(name, [...lines, '\x1a'].join('\r\n'));
  return [
    file(
      'sdn.csv',
      rows.map(({ id, name, remarks = '-0- ' }) => `${id},"${name}",-0- ,"TEST",${'-0- ,'.repeat(7)}"${remarks}"`),
    ),
    file(
      'alt.csv',
      rows.flatMap(({ id, aliases = [] }) => aliases.map((alias) => `${id},1,"aka","${alias}",-0- `)),
    ),
    file(
      'add.csv',
      rows.map(({ id, country = 'Iran' }) => `${id},1,-0- ,-0- ,"${country}",-0- `),
    ),
  ];
}
