import type { Database } from 'bun:sqlite';

/** A source that the operator declared. */
export interface AddedSource {
  readonly id: string;
  /** JSON. */
  readonly definition: string;
  readonly addedBy: 'command' | 'console' | 'import';
  /** A removed source keeps its row for as long as it has history. */
  readonly isRemoved: boolean;
}

/** As a bundle carries it: its definition has no URL and no headers. */
export type SharedSource = Omit<AddedSource, 'addedBy'>;

export class AddedSources {
  constructor(private readonly database: Database) {}

  all(): AddedSource[] {
    const sql = 'SELECT id, definition, added_by AS addedBy, removed FROM added_sources ORDER BY id';
    return this.database
      .query<Omit<AddedSource, 'isRemoved'> & { removed: number }, []>(sql)
      .all()
      .map(({ removed, ...source }) => ({ ...source, isRemoved: removed === 1 }));
  }

  get(id: string): AddedSource | undefined {
    return this.all().find((source) => source.id === id);
  }

  set({ id, definition, addedBy, isRemoved }: AddedSource): void {
    this.database
      .query('INSERT OR REPLACE INTO added_sources VALUES (?, ?, ?, ?)')
      .run(id, definition, addedBy, Number(isRemoved));
  }

  /** This folder's own definition of the same id stands, unless it was removed. */
  receive(shared: SharedSource): void {
    const own = this.get(shared.id);
    if (!own || own.addedBy === 'import' || own.isRemoved) this.set({ ...shared, addedBy: 'import' });
  }

  delete(id: string): void {
    this.database.query('DELETE FROM added_sources WHERE id = ?').run(id);
  }
}
