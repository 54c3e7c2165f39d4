import type { Download, ProviderRequest } from '../core/dataset.ts';
import { type Document, readText, unreadable } from '../core/document.ts';
import { messageOf } from '../core/errors.ts';
import type { Provider } from '../core/provider.ts';
import { parseIso, toIso } from '../lib/time.ts';

export const gdeltEvents: Provider = {
  id: 'gdelt-events',
  name: 'GDELT',
  hosts: ['storage.googleapis.com'],
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Free use and redistribution, with a citation and a link',
  attribution: 'The GDELT Project (https://www.gdeltproject.org/)',
  redistributable: true,
  pace: { gapMs: 250 },
};

/** data.gdeltproject.org itself has no HTTPS. */
const FILES = 'https://storage.googleapis.com/data.gdeltproject.org/gdeltv2';
const MAX_UNZIPPED_BYTES = 256 * 1024 * 1024;

/** Epoch ms of a time written as YYYYMMDDHHMMSS, or of a bare day. */
export function parseGdeltTime(stamp: string): number | undefined {
  return parseIso(stamp.padEnd(14, '0').replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5:$6'));
}

/** The time of the newest files. There are new ones every 15 minutes. */
export async function newestSlot(download: Download): Promise<number> {
  const index = await download({ name: 'lastupdate.txt', url: `${FILES}/lastupdate.txt` });
  const slot = parseGdeltTime(/\/(\d{14})\.export\.CSV\.zip/.exec(readText(index))?.[1] ?? '');
  if (slot === undefined) throw unreadable(index, 'it names no file.');
  return slot;
}

export function slotRequest(slot: number, kind: 'export.CSV' | 'gkg.csv'): ProviderRequest {
  const name = `${toIso(slot).replace(/\D/g, '').slice(0, 14)}.${kind}.zip`;
  return { name, url: `${FILES}/${name}` };
}

function unzipped(document: Document): Document {
  const { unzipSync } = require('fflate') as typeof import('fflate');
  try {
    const [bytes] = Object.values(
      unzipSync(document.bytes, { filter: ({ originalSize }) => originalSize <= MAX_UNZIPPED_BYTES }),
    );
    if (!bytes) throw new Error('it holds no file of at most 256 MiB');
    return { name: document.name, bytes };
  } catch (error) {
    throw unreadable(document, `it is not a whole ZIP file (${messageOf(error)}).`);
  }
}

/** A file, zipped or not. It has no header and no quoting, so it is not CSV. `time` is the column that holds its slot. */
export function readGdeltFile(
  document: Document,
  { count, time }: { readonly count: number; readonly time: number },
): { slot: number; rows: string[][] } {
  const text = readText(/\.zip$/i.test(document.name) ? unzipped(document) : document);
  const rows = text
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .map((line) => line.split('\t'));
  if (rows[0]?.length !== count || rows.at(-1)?.length !== count) {
    throw unreadable(document, `it is not whole, or its rows are not ${count} columns with tabs between them.`);
  }
  const slot = parseGdeltTime(rows[0][time] ?? '');
  if (slot === undefined) throw unreadable(document, 'its date cannot be read.');
  return { slot, rows: rows.filter(({ length }) => length === count) };
}
