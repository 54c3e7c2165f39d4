import { usgsEarthquakes } from '../../src/domains/hazards/datasets/usgs-earthquakes.ts';
import { toIso } from '../../src/lib/time/time.ts';
import { demoTime, seedDocuments } from '../../src/outbound/downloads/seeds.ts';
import type { DataDir } from '../../src/store/data-dir.ts';
import { emptyDataDir, ingest } from './folders.ts';

/** A real, not a demo, folder with the earthquakes of these demo days. */
export async function withQuakes(days: readonly (1 | 2 | 3)[], dataDir: DataDir = emptyDataDir()): Promise<DataDir> {
  for (const day of days)
    await ingest(dataDir, usgsEarthquakes, seedDocuments(usgsEarthquakes, day), { at: toIso(demoTime(day)) });
  return dataDir;
}

/** All that a folder has collected, without its own numbering. */
export function collectedIn({ data: { database } }: DataDir): unknown[][][] {
  return [
    'SELECT dataset, hash, zstd_json FROM snapshots ORDER BY 1, 2',
    'SELECT dataset, fetched_at, hash, observed_at, row_count, missing FROM fetches ORDER BY 1, 2',
    'SELECT op, record, changed, first_run FROM ledger ORDER BY seq',
  ].map((query) => database.query(query).values());
}
