import type { Document } from './document.ts';
import type { RowReader } from './rows.ts';

/** A list that the operator can change with a command of its name, such as the feeds to read. */
export interface OperatorList<T = unknown> {
  /** Plural, and the name of its command. */
  readonly name: string;
  readonly description: string;
  readonly defaults: readonly T[];
  /** Stands in for `defaults` in the demo. */
  readonly demoDefaults?: readonly T[];
  readonly maxItems: number;
  /** The words that `add` takes, for its help. */
  readonly usage: string;
  idOf(item: T): string;
  /** Brings an item that the operator stored up to date. */
  upgrade?(stored: T): T;
  /** Throws a `UsageError` that names the fix. */
  fromWords(words: readonly string[]): T;
  /** Gives the list an `import` command, which names the rows that `rows` left out. */
  fromFile?(document: Document, rows: RowReader): readonly T[];
}

/** The defaults, with the operator's changes. */
export type ListReader = <T>(list: OperatorList<T>) => readonly T[];
