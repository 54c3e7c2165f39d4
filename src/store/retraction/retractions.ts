import type { Database } from 'bun:sqlite';
import type { LedgerRecord } from '../../core/dataset/record.ts';
import type { Fingerprints } from './copies.ts';

/** What one dataset must not serve or store. */
export interface Retracted {
  readonly keys: ReadonlySet<string>;
  readonly fingerprints: Fingerprints;
}

/** A retracted listing is still in force, so what its list does to it later is news all the same. */
export const outlivesRetraction = ({ domain }: Pick<LedgerRecord, 'domain'>): boolean => domain === 'sanctions';

/** The markers that keep what was retracted from coming back. They hold ids and hashes, and none of the text. */
export class Retractions {
  constructor(private readonly database: Database) {}

  addRecord(recordId: string, now: number): void {
    this.database.query('INSERT OR REPLACE INTO retractions VALUES (?, ?)').run(recordId, now);
  }

  addFingerprint(fingerprint: string): void {
    this.database.query('INSERT OR IGNORE INTO retracted_texts VALUES (?)').run(fingerprint);
  }

  /** When it was last retracted, if ever. */
  timeOf(recordId: string): number | undefined {
    const sql = 'SELECT retracted_at AS at FROM retractions WHERE record_id = ?';
    return this.database.query<{ at: number }, [string]>(sql).get(recordId)?.at;
  }

  covers({ id, domain, learnedAt }: Pick<LedgerRecord, 'id' | 'domain' | 'learnedAt'>): boolean {
    const at = this.timeOf(id);
    return at !== undefined && !(outlivesRetraction({ domain }) && learnedAt > at);
  }

  records(): { recordId: string; retractedAt: number }[] {
    const sql = 'SELECT record_id AS recordId, retracted_at AS retractedAt FROM retractions';
    return this.database.query<{ recordId: string; retractedAt: number }, []>(sql).all();
  }

  fingerprints(): Set<string> {
    return new Set(this.database.query('SELECT fingerprint FROM retracted_texts').values().flat() as string[]);
  }

  /** The keys of a dataset's retracted records. */
  keysOf(dataset: string): Set<string> {
    // The semicolon is the character after the colon that ends the dataset's id.
    const ids = this.database
      .query('SELECT record_id FROM retractions WHERE record_id > ? AND record_id < ?')
      .values(`${dataset}:`, `${dataset};`);
    return new Set(ids.map(([id]) => String(id).slice(dataset.length + 1)));
  }

  of({ id, relaysArticles }: { readonly id: string; readonly relaysArticles?: boolean }): Retracted {
    return { keys: this.keysOf(id), fingerprints: relaysArticles ? this.fingerprints() : new Set() };
  }
}
