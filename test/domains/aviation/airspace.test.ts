import { expect, test } from 'bun:test';
import type { Download } from '../../../src/core/dataset/dataset.ts';
import { ProviderError } from '../../../src/core/errors.ts';
import { airports } from '../../../src/domains/aviation/datasets/airports.ts';
import { trackAircraft } from '../../../src/domains/aviation/routes/aviation.ts';
import { getAirspace } from '../../../src/domains/aviation/tools/get-airspace.ts';
import { territoryAt } from '../../../src/lib/geo/territory.ts';
import { DEMO_NOW } from '../../../src/outbound/downloads/seeds.ts';
import { type Call, callDemo, callsOn, type Json } from '../../support/calls.ts';
import { demoDataDir, documentOf } from '../../support/folders.ts';

const callsigns = (flights: Json[]): string[] => flights.map(({ callsign }) => callsign).sort();

/** adsb.lol alone, which has these aircraft in every reply, or is down. */
async function skyWith(positions: number[][] | undefined): Promise<{ call: Call; urls: string[] }> {
  const urls: string[] = [];
  const download: Download = async ({ name, url }) => {
    urls.push(url);
    if (!positions) throw new ProviderError('HTTP 503');
    return documentOf(name, {
      now: DEMO_NOW,
      ac: positions.map(([lat, lon], index) => ({ hex: `0000${index}`, lat, lon })),
    });
  };
  return {
    call: callsOn(await demoDataDir(), { choice: { disable: ['opensky'] }, downloadFor: () => download }),
    urls,
  };
}

test('only aircraft inside the borders count, once each, from both providers', async () => {
  const answer = await callDemo(getAirspace, { country_code: 'Germany' });
  // DMO107 to DMO109 are inside its box, but over France, the Netherlands and Czechia. Only OpenSky sees DMO190.
  expect(callsigns(answer.civilian_flights)).toEqual([
    'DMO101',
    'DMO102',
    'DMO103',
    'DMO104',
    'DMO105',
    'DMO106',
    'DMO190',
  ]);
  expect(answer.civilian_flights).toContainEqual(
    expect.objectContaining({ callsign: 'DMO190', altitude_m: 3048, speed_kts: 300 }),
  );
  expect(answer).toMatchObject({ civilian_count: 7, military_count: 2, source: 'adsb.lol + opensky' });
  expect(answer.partial).toBeUndefined();
});

test('type leaves out the other list, and military alone asks no provider', async () => {
  const { call, urls } = await skyWith([]);
  const military = await call(getAirspace, { country_code: 'DE', type: 'military' });
  expect([military.civilian_count, military.civilian_flights, callsigns(military.military_flights), urls]).toEqual([
    0,
    undefined,
    ['GAF901', 'RCH901'],
    [],
  ]);
  expect(await call(getAirspace, { country_code: 'DE', type: 'civilian' })).not.toHaveProperty('military_flights');
});

test('calls for the same sky share one request, and counts are not cut with the list', async () => {
  const { call, urls } = await skyWith([...Array(120).fill([1.36, 103.99]), [1.64, 103.67]]);
  const box = { sw_lat: 1, sw_lon: 103.5, ne_lat: 2, ne_lon: 104 };
  const [answer, , tracked] = await Promise.all([
    call(getAirspace, { country_code: 'SG' }),
    call(getAirspace, { country_code: 'SGP' }),
    call(trackAircraft, box),
  ]);
  expect([answer.civilian_count, answer.civilian_flights.length, tracked.positions.length, urls.length]).toEqual([
    120, 100, 121, 1,
  ]);
});

test('Fiji is read on both sides of the antimeridian, and a vast country says what was left out', async () => {
  const { call, urls } = await skyWith([
    [-17.75, 177.44],
    [-18.2, -178.8],
  ]);
  expect(await call(getAirspace, { country_code: 'FJ' })).toMatchObject({ civilian_count: 2 });
  expect(new Set(urls.map((url) => url.includes('/lon/-'))).size).toBe(2);
  expect(await call(getAirspace, { country_code: 'RU' })).toMatchObject({
    partial: true,
    warnings: [expect.stringContaining('for 12 of the')],
  });
});

test('an outage is no empty sky, and costs one request', async () => {
  const { call, urls } = await skyWith(undefined);
  const answer = await call(getAirspace, { country_code: 'DE' });
  expect(answer).not.toHaveProperty('civilian_count');
  expect([answer.partial, answer.military_count, urls.length]).toEqual([true, 2, 1]);
  await expect(call(getAirspace, { country_code: 'DE', type: 'civilian' })).rejects.toThrow('503');
});

test('an aircraft is tracked by address, and a bad question is refused', async () => {
  expect((await callDemo(trackAircraft, { icao24: '3CFD00' })).positions).toMatchObject([
    { callsign: 'DMO101', altitudeM: 3658 },
  ]);
  await expect(callDemo(trackAircraft, { callsign: '../mil' })).rejects.toThrow('not valid');
  await expect(callDemo(trackAircraft, {})).rejects.toThrow('Give icao24');
  expect(await callDemo(getAirspace, { country_code: 'ZZ' })).toEqual({
    dataStatus: { origin: 'demo', datasets: [] },
    error: expect.stringContaining('not a country'),
  });
});

test("every airport of our table lies in its own country's airspace", () => {
  expect(airports.data().length).toBeGreaterThan(800);
  expect(airports.data().filter(({ location, country }) => territoryAt(location) !== country)).toEqual([]);
});
