import type { Database } from 'bun:sqlite';

/** For each dataset that has been pruned, the time before which its history is no longer whole. */
export class RetentionBoundaries {
  constructor(private readonly database: Database) {}

  of(dataset: string): number | undefined {
    return this.database
      .query<{ keptFrom: number }, [string]>('SELECT kept_from AS keptFrom FROM horizons WHERE dataset = ?')
      .get(dataset)?.keptFrom;
  }

  advance(dataset: string, keptFrom: number): void {
    this.database
      .query(
        'INSERT INTO horizons VALUES (?, ?) ON CONFLICT DO UPDATE SET kept_from = max(kept_from, excluded.kept_from)',
      )
      .run(dataset, keptFrom);
  }
}
