import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { boxOfCountry, countryAt, countryTouches } from '../../../src/lib/geo/borders.ts';
import { coastsNear } from '../../../src/lib/geo/coasts.ts';
import { type Box, boxesOverlap, distanceKm, isInBox, worldTiles } from '../../../src/lib/geo/geo.ts';
import { territoryAt } from '../../../src/lib/geo/territory.ts';

test.each([
  ['Changi', 1.36, 103.99, 'SG'],
  ['Johor Bahru', 1.64, 103.67, 'MY'],
  ['Manama', 26.23, 50.58, 'BH'],
  ['Strasbourg, inside the box of Germany', 48.54, 7.63, 'FR'],
  ['Chukotka, east of 180°', 66, -175, 'RU'],
  ['Lakeba, east of 180°', -18.2, -178.8, 'FJ'],
  ['Attu, west of 180°', 52.9, 173, 'US'],
  ['Simferopol', 44.95, 34.1, 'UA'],
  ['San Juan', 18.44, -66, 'PR'],
])('%s lies in its country, and in its box', (_, latitude, longitude, code) => {
  expect(countryAt({ latitude, longitude })).toBe(code);
  expect(isInBox({ latitude, longitude }, boxOfCountry(code) as Box)).toBe(true);
});

test('a country that crosses the antimeridian does not span the globe', () => {
  for (const code of ['RU', 'FJ', 'US']) {
    const { west, east } = boxOfCountry(code) as Box;
    expect(west).toBeGreaterThan(east);
  }
  const dateLine = { south: -20, north: -15, west: 179, east: -178 };
  expect([countryTouches('FJ', dateLine), countryTouches('NZ', dateLine)]).toEqual([true, false]);
  expect(boxesOverlap(dateLine, { south: -30, north: 0, west: -179, east: -170 })).toBe(true);
  expect(boxesOverlap(dateLine, { south: -30, north: 0, west: 0, east: 170 })).toBe(false);
});

test('a point at sea is off the coasts within 200 nautical miles', () => {
  expect(coastsNear({ latitude: 26.42, longitude: 56.62 }).toSorted()).toEqual(['AE', 'IR', 'OM']);
  expect(coastsNear({ latitude: -17, longitude: -179.9 })[0]).toBe('FJ');
  expect(coastsNear({ latitude: 1.2, longitude: 103.8 })).toContain('SG');
  expect(coastsNear({ latitude: 30, longitude: -40 })).toEqual([]);
  expect(coastsNear({ latitude: 45.3, longitude: 12.6 })).not.toContain('AT');
});

test('every point lies in a tile, within reach of its centre', () => {
  const tiles = worldTiles(460);
  const degrees = (bound: number) => fc.double({ min: -bound, max: bound, noNaN: true });
  fc.assert(
    fc.property(fc.record({ latitude: degrees(89.99), longitude: degrees(179.99) }), (point) =>
      tiles.some(({ box, centre }) => isInBox(point, box) && distanceKm(centre, point) <= 460),
    ),
    { seed: 1 },
  );
});

test.each([
  ['Tehran', 35.7, 51.4, 'IR'],
  ['10 km off Jask', 25.56, 57.75, 'IR'],
  ['the middle of the Gulf of Oman', 25.3, 56.9, undefined],
  ['the middle of the Black Sea', 43.3, 34, undefined],
  ['Lake Superior', 47.3, -87, 'US'],
  ['Siberia', 67, 120, 'RU'],
  ['Chukotka, east of 180°', 67, -178, 'RU'],
  ['Bahrain', 26.27, 50.63, 'BH'],
  ['Malé', 4.19, 73.53, 'MV'],
])('the territory at %s', (_, latitude, longitude, code) => {
  expect(territoryAt({ latitude, longitude })).toBe(code);
});
