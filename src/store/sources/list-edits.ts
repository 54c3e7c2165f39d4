import type { Database } from 'bun:sqlite';
import type { OperatorList } from '../../core/dataset/operator-list.ts';

/** Only the operator's changes are stored, so that a release can bring new defaults. */
export class ListEdits {
  constructor(private readonly database: Database) {}

  applyTo<T>(list: OperatorList<T>, defaults: readonly T[]): T[] {
    const items = new Map(defaults.map((item) => [list.idOf(item), item]));
    const edits = this.database
      .query<{ id: string; item: string | null }, [string]>(
        'SELECT id, item FROM list_edits WHERE list = ? ORDER BY rowid',
      )
      .all(list.name);
    for (const { id, item } of edits) {
      if (item === null) items.delete(id);
      else items.set(id, list.upgrade?.(JSON.parse(item)) ?? JSON.parse(item));
    }
    return [...items.values()];
  }

  add<T>(list: OperatorList<T>, item: T): void {
    this.set(list.name, list.idOf(item), JSON.stringify(item));
  }

  remove({ name }: OperatorList, id: string): void {
    this.set(name, id, null);
  }

  reset({ name }: OperatorList): void {
    this.database.query('DELETE FROM list_edits WHERE list = ?').run(name);
  }

  private set(list: string, id: string, item: string | null): void {
    this.database.query('INSERT OR REPLACE INTO list_edits VALUES (?, ?, ?)').run(list, id, item);
  }
}
