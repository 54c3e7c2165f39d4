import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { type Edit, parseEdited } from '../../support/parsed.ts';

const field = (name: string, value: number): Edit => [new RegExp(`(?<="${name}": ?)[\\d.]+`), String(value)];

// Each is of the right type, so only its size gives it away.
test.each<[string, Edit, RegExp]>([
  ['usgs-earthquakes', field('time', -1e18), /-10{18}/],
  ['usgs-earthquakes', field('time', -62_135_596_800_000), /-62135596800000/],
  ['usgs-earthquakes', field('mag', 99.9), /"magnitude":99/],
  ['adsb-lol/military', field('seen_pos', 1e18), /"seenAt":-/],
  ['adsb-lol/military', field('gs', -999), /-999/],
  ['bfs-odl', field('value', -999), /-999/],
  ['nasa-firms', [/[\d.]+(?=,[DN]\r?\n)/, '-999'], /-999/],
  ['imf-portwatch/transits', field('capacity_tanker', -999), /-999/],
  ['fao-food-price-index', [/(?<=^2026-0\d,)[\d.]+/m, '-999'], /-999/],
])('%s leaves out an impossible value, and says so (%p)', async (id, edit, value) => {
  const source = catalogue.sources.find((one) => one.id === id) as Source;
  const { data, missing = '', note = '' } = await parseEdited(source, edit);
  expect(JSON.stringify(data)).not.toMatch(value);
  expect(missing + note).toMatch(/left out/i);
});
