import type { Download, ProviderRequest } from '../core/dataset/dataset.ts';
import { type Document, unreadable } from '../core/dataset/document.ts';
import type { Proof, Provider } from '../core/dataset/provider.ts';
import type { OptionalField, RowReader } from '../core/dataset/rows.ts';
import { messageOf, ProviderError } from '../core/errors.ts';
import { readText } from '../formats/documents.ts';
import { MINUTE, parseIso, toIso } from '../lib/time/time.ts';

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
/** The time between files. */
export const SLOT = 15 * MINUTE;
const MOST_SLOTS_BACK = 4;

export const EXPORT_LAYOUT = { count: 61, id: 0, time: 59 } as const;
/** The Global Knowledge Graph: one row for each English article, of over 10 KB. */
export const GKG_LAYOUT = {
  count: 27,
  id: 0,
  time: 1,
  url: 4,
  themes: 7,
  places: 10,
  tone: 15,
  image: 18,
  extras: 26,
} as const;

export const GKG_PROOF: Proof = {
  level: 'partial',
  note: '53 rows of 10 June 2026, from Guillaume-Beaudouin-Git/Rouge, and the 949 of a file of 3 March 2025, rebuilt from the table in o6-webwork/GDELT_ELK. Not the ZIP file or the index.',
};

type FileKind = 'export.CSV' | 'gkg.csv';

/** Epoch ms of a time written as YYYYMMDDHHMMSS, or of a bare day. */
export function parseGdeltTime(stamp: string): number | undefined {
  return parseIso(stamp.padEnd(14, '0').replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5:$6'));
}

async function newestSlot(download: Download): Promise<number> {
  const index = await download({ name: 'lastupdate.txt', url: `${FILES}/lastupdate.txt` });
  const slot = parseGdeltTime(/\/(\d{14})\.export\.CSV\.zip/.exec(readText(index))?.[1] ?? '');
  if (slot === undefined) throw unreadable(index, 'it names no file.');
  return slot;
}

export function slotRequest(slot: number, kind: FileKind): ProviderRequest {
  const name = `${toIso(slot).replace(/\D/g, '').slice(0, 14)}.${kind}.zip`;
  return { name, url: `${FILES}/${name}` };
}

/** The index may name a file before it is there. */
export async function downloadNewest(
  download: Download,
  kind: FileKind,
): Promise<{ slot: number; document: Document }> {
  const listed = await newestSlot(download);
  for (let slot = listed; ; slot -= SLOT) {
    try {
      return { slot, document: await download(slotRequest(slot, kind)) };
    } catch (error) {
      const isAbsent = error instanceof ProviderError && error.details.status === 404;
      if (!isAbsent || slot <= listed - MOST_SLOTS_BACK * SLOT) throw error;
    }
  }
}

/** As it is written, with its entities, and often with the site's name after a bar. */
export function gkgTitle(cells: readonly string[]): string | undefined {
  return /<PAGE_TITLE>(.*?)<\/PAGE_TITLE>/.exec(cells[GKG_LAYOUT.extras] ?? '')?.[1];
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

/** A file, zipped or not. It has no header and no quoting, so it is not CSV. */
export function readGdeltFile<Row>(
  document: Document,
  rows: RowReader,
  { count, id, time }: { readonly count: number; readonly id: number; readonly time: number },
  read: (cells: readonly string[], slot: number, optional: OptionalField) => Row | undefined,
): { slot: number; rows: Row[] } {
  const text = readText(/\.zip$/i.test(document.name) ? unzipped(document) : document);
  const lines = text
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .map((line) => line.split('\t'));
  const whole = lines.filter(({ length }) => length === count);
  if (whole.length === 0 || (lines.at(-1) !== whole.at(-1) && !text.endsWith('\n'))) {
    throw unreadable(document, `it is not whole, or its rows are not ${count} columns with tabs between them.`);
  }
  // Every row has the file's time, so a bad one is outvoted.
  const stamps = whole.map((cells) => cells[time] ?? '').filter((stamp) => /^\d{14}$/.test(stamp));
  const slot = parseGdeltTime(stamps.sort()[Math.floor((stamps.length - 1) / 2)] ?? '');
  if (slot === undefined) throw unreadable(document, 'its date cannot be read.');
  const kept = rows.read(document, lines, {
    key: (cells) => cells[id],
    read(cells, optional) {
      if (cells.length !== count) throw new Error(`it has ${cells.length} cells, not ${count}`);
      return read(cells, slot, optional);
    },
  });
  return { slot, rows: kept };
}
