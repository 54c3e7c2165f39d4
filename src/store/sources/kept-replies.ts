import type { Database } from 'bun:sqlite';
import { createZstdDecompress } from 'node:zlib';
import type { Document } from '../../core/dataset/document.ts';

/** What a provider last sent for one part of a source. It holds no credential. */
export interface KeptReply {
  readonly name: string;
  readonly address: string;
  /** Null where no reply has ever come. */
  readonly status: number | null;
  /** When the run that got it began. */
  readonly fetchedAt: number;
  /** Why the last request for it failed. The body may then be that of an earlier one. */
  readonly error: string | null;
  readonly contentType: string | null;
  /** The bytes that were received. */
  readonly size: number;
  /** `redacted`: whole, but for a credential that it repeated. `cut`: only its start. */
  readonly copy: 'whole' | 'redacted' | 'cut' | 'none';
  /** The validators hold for the URL with this hash. The URL itself may hold a key. */
  readonly urlHash: string;
  readonly etag: string | null;
  readonly lastModified: string | null;
}

export interface ReplyWithBody extends KeptReply {
  readonly compressed: Uint8Array;
}

/** A document that went to the parser, with the name of the reply that holds its bytes. */
export type KeptDocument = Omit<Document, 'bytes'> & { readonly reply: string | null };

/** The last run of a source that got any reply. */
export interface KeptRun {
  /** Empty if it failed before it had all that it needed. */
  readonly documents: readonly KeptDocument[];
  readonly isAccepted: boolean;
}

const COLUMNS = `name, address, status, fetched_at AS fetchedAt, error, content_type AS contentType, size, copy,
                 url_hash AS urlHash, etag, last_modified AS lastModified`;

export function bodyOf({ compressed }: ReplyWithBody): Buffer {
  return Bun.zstdDecompressSync(compressed);
}

export function slicedBodyOf({ compressed }: ReplyWithBody, size: number): AsyncIterable<Buffer> {
  return createZstdDecompress({ chunkSize: size }).end(compressed);
}

/** One copy serves the operator who reads it, a reparse, a 304, and a run that asks only for what was missing. */
export class KeptReplies {
  constructor(private readonly database: Database) {}

  list(source: string): KeptReply[] {
    const sql = `SELECT ${COLUMNS} FROM kept_replies WHERE source = ? ORDER BY rowid`;
    return this.database.query<KeptReply, [string]>(sql).all(source);
  }

  get(source: string, name: string): ReplyWithBody | undefined {
    const sql = `SELECT ${COLUMNS}, zstd_body AS compressed FROM kept_replies WHERE source = ? AND name = ?`;
    return this.database.query<ReplyWithBody, [string, string]>(sql).get(source, name) ?? undefined;
  }

  runOf(source: string): KeptRun | undefined {
    const row = this.database
      .query<{ documents: string; accepted: number }, [string]>('SELECT * FROM kept_runs WHERE source = ?')
      .get(source);
    return row ? { documents: JSON.parse(row.documents), isAccepted: row.accepted === 1 } : undefined;
  }

  put(source: string, reply: ReplyWithBody): void {
    this.database
      .query(`INSERT OR REPLACE INTO kept_replies VALUES ($source, $name, $address, $status, $fetchedAt, $error,
              $contentType, $size, $copy, $urlHash, $etag, $lastModified, $compressed)`)
      .run({ source, ...reply });
  }

  replace(source: string, replies: Iterable<ReplyWithBody>, documents: readonly KeptDocument[]): void {
    this.forget(source);
    for (const reply of replies) this.put(source, reply);
    this.database.query('INSERT INTO kept_runs VALUES (?, ?, 0)').run(source, JSON.stringify(documents));
  }

  markAccepted(source: string): void {
    this.database.query('UPDATE kept_runs SET accepted = 1 WHERE source = ?').run(source);
  }

  forget(source: string): void {
    this.database.query('DELETE FROM kept_replies WHERE source = ?').run(source);
    this.database.query('DELETE FROM kept_runs WHERE source = ?').run(source);
  }

  forgetBefore(source: string, time: number): void {
    this.database.query('DELETE FROM kept_replies WHERE source = ? AND fetched_at < ?').run(source, time);
  }
}
