import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { catalogue } from '../../src/app/catalogue.ts';
import type { Catalogue } from '../../src/core/catalogue.ts';
import type { Source } from '../../src/core/dataset/dataset.ts';
import type { Document } from '../../src/core/dataset/document.ts';
import { prepareDemo } from '../../src/engine/collect/demo.ts';
import { DEFAULT_RETENTION, prune } from '../../src/engine/collect/prune.ts';
import type { Outcome } from '../../src/engine/collect/publish.ts';
import { runSource } from '../../src/engine/collect/run.ts';
import { newest } from '../../src/lib/time/time.ts';
import { Folder } from '../../src/store/data-dir.ts';
import { onCleanUp } from './clean-up.ts';

export function tempPath(): string {
  const path = mkdtempSync(join(tmpdir(), 'worldmonitor-test-'));
  onCleanUp(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export function emptyFolder(path = tempPath()): Folder {
  const folder = new Folder(path);
  onCleanUp(() => folder[Symbol.dispose]());
  return folder;
}

let demo: Promise<Folder> | undefined;

/** Shared by all tests, so its collected data is only read. */
export function demoFolder(): Promise<Folder> {
  demo ??= (async () => {
    const folder = emptyFolder();
    await prepareDemo(folder, catalogue);
    return folder;
  })();
  return demo;
}

export function documentOf(name: string, content: string | object): Document {
  return { name, bytes: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)) };
}

export interface Ingestion {
  /** ISO-8601. */
  readonly at: string;
  readonly force?: boolean;
}

/** As the `ingest` command does it, by default without the row floors. */
export function tryIngest(
  folder: Folder,
  source: Source,
  documents: readonly Document[],
  { at, force = true }: Ingestion,
): Promise<Outcome> {
  const fetchedAt = Date.parse(at);
  return runSource(folder.data, { catalogue, source, origin: 'import', fetchedAt, force, input: { documents } });
}

/** Gives the data that was stored, and throws if none was. */
export async function ingest<T>(
  folder: Folder,
  source: Source<T>,
  documents: readonly Document[],
  ingestion: Ingestion,
): Promise<T> {
  const outcome = await tryIngest(folder, source, documents, ingestion);
  if ('error' in outcome) throw new Error(outcome.error);
  return folder.data.snapshots.dataAt(source, Date.parse(ingestion.at)) as T;
}

/** As a server would just after the newest fetch. */
export function pruneAsServed(
  { data }: Folder,
  known: Catalogue,
  keepDays = DEFAULT_RETENTION.keepDays,
): ReturnType<typeof prune> {
  const now = newest(known.sources.map(({ id }) => data.snapshots.versionAt(id)?.fetchedAt)) ?? 0;
  return prune(data, known, now, { ...DEFAULT_RETENTION, keepDays });
}
