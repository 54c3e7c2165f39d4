import type { Document } from '../../../src/core/dataset/document.ts';
import { documentOf } from '../../support/folders.ts';

export interface UcdpRow {
  readonly id: number;
  readonly day: string;
  readonly deaths: number | string;
  readonly country?: string;
  readonly place?: string;
  readonly at?: readonly [latitude: number, longitude: number];
}

export function ucdpText(rows: readonly UcdpRow[], separator = ','): string {
  const header =
    'id,type_of_violence,side_a,side_b,source_original,where_coordinates,latitude,longitude,country,date_start,date_end,best,high,low';
  const cells = rows.map(({ id, day, deaths, country = 'Mali', place = 'Mopti town', at = [14.5, -4.2] }) => [
    ...[id, 1, 'Government', 'XXX432', '"a witness,\nby telephone"', place, ...at],
    ...[country, day, day, deaths, deaths, deaths],
  ]);
  return [header.split(','), ...cells].map((row) => `${row.join(separator)}\n`).join('');
}

export const ucdpFile = (name: string, rows: readonly UcdpRow[]): Document => documentOf(name, ucdpText(rows));

export interface GdeltRow {
  readonly url: string;
  readonly code?: string;
  readonly fips?: string;
  readonly latitude?: string;
  readonly day?: string;
  readonly placeType?: string;
  readonly actorType?: string;
}

/** `slot` is YYYYMMDDHHMMSS. By default a row is a protest in Nairobi on that day. */
export function gdeltFile(slot: string, rows: readonly GdeltRow[]): Document {
  const lines = rows.map((row) => {
    const { url, code = '141', fips = 'KE', latitude = '-1.28', day = slot.slice(0, 8), placeType = '4' } = row;
    const cells = { 1: day, 12: row.actorType, 25: '1', 26: code, 51: placeType, 52: 'Nairobi, Nairobi Area, Kenya' };
    const all: Record<number, string | undefined> = {
      ...cells,
      53: fips,
      56: latitude,
      57: '36.82',
      59: slot,
      60: url,
    };
    return Array.from({ length: 61 }, (_, column) => all[column] ?? '').join('\t');
  });
  return documentOf(`${slot}.export.CSV`, lines.join('\n'));
}

/** The same report on two sites. */
export function onTwoSites(story: string, row: Omit<GdeltRow, 'url'> = {}): GdeltRow[] {
  return ['one', 'two'].map((site) => ({ ...row, url: `https://${site}.example/${story}` }));
}
