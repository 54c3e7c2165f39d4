import { SaxesParser } from 'saxes';
import { type Document, unreadable } from '../../core/dataset/document.ts';
import { messageOf } from '../../core/errors.ts';
import { parseIso } from '../../lib/time/time.ts';

const CHUNK_BYTES = 1024 * 1024;
const SDN_LIST_ID = '1550';
/** The entry that records when a party was copied into the consolidated file, not when it was designated. */
const CONSOLIDATED_LIST_ID = '91512';
const CREATED_EVENT_ID = '1';

export interface Designations {
  readonly issuedAt: number;
  /** By entry id: the day of the first designation on the list in question. */
  readonly listedAt: ReadonlyMap<string, number>;
}

/** Reads only the dates from an "advanced" XML file, which for the SDN list is over 100 MB and cannot be held as a tree. */
export function readDesignations(document: Document, list: 'sdn' | 'consolidated'): Designations {
  const designated = new Map<string, number>();
  const consolidated = new Map<string, number>();
  const path: string[] = [];
  const date = { Year: '', Month: '', Day: '' };
  let entry = { profile: '', listId: '', event: '' };
  let issuedAt: number | undefined;

  const dateRead = (): number | undefined =>
    parseIso(`${date.Year}-${date.Month.padStart(2, '0')}-${date.Day.padStart(2, '0')}`);
  const parser = new SaxesParser({ position: false, xmlns: false });
  parser.on('opentag', ({ name, attributes }) => {
    path.push(name);
    if (name === 'SanctionsEntry')
      entry = { profile: attributes.ProfileID ?? '', listId: attributes.ListID ?? '', event: '' };
    else if (name === 'EntryEvent') entry.event = attributes.EntryEventTypeID ?? '';
    else if (name === 'Date') Object.assign(date, { Year: '', Month: '', Day: '' });
  });
  parser.on('text', (text) => {
    const name = path.at(-1);
    if (name === 'Year' || name === 'Month' || name === 'Day') date[name] = text.trim();
  });
  parser.on('closetag', ({ name }) => {
    path.pop();
    if (name === 'DateOfIssue' && path.length === 1) issuedAt = dateRead();
    if (name !== 'Date' || path.at(-1) !== 'EntryEvent' || entry.event !== CREATED_EVENT_ID) return;
    const time = dateRead();
    if (time === undefined || (entry.listId === SDN_LIST_ID) !== (list === 'sdn')) return;
    const dates = entry.listId === CONSOLIDATED_LIST_ID ? consolidated : designated;
    dates.set(entry.profile, Math.min(time, dates.get(entry.profile) ?? time));
  });

  try {
    const decoder = new TextDecoder();
    for (let start = 0; start < document.bytes.length; start += CHUNK_BYTES) {
      parser.write(decoder.decode(document.bytes.subarray(start, start + CHUNK_BYTES), { stream: true }));
    }
    parser.close();
  } catch (error) {
    throw unreadable(document, `it is not whole, valid XML (${messageOf(error)}).`);
  }
  if (issuedAt === undefined) {
    throw unreadable(
      document,
      'it is not an "advanced" XML file. Give the CSV files, and sdn_advanced.xml or cons_advanced.xml for dates.',
    );
  }
  return { issuedAt, listedAt: new Map([...consolidated, ...designated]) };
}
