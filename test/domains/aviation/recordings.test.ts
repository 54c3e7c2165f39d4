import { expect, test } from 'bun:test';
import { faaDelays } from '../../../src/domains/aviation/datasets/faa-delays.ts';
import { itineraries } from '../../../src/domains/aviation/datasets/itineraries.ts';
import { liveAircraft } from '../../../src/domains/aviation/datasets/live-aircraft.ts';
import { notamClosures } from '../../../src/domains/aviation/datasets/notam-closures.ts';
import { openSkyAircraft } from '../../../src/domains/aviation/datasets/opensky-aircraft.ts';
import { recentFares } from '../../../src/domains/aviation/datasets/recent-fares.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';
import { rows } from '../../support/rows.ts';

const anyTime = { now: 0, rows: rows() };

describeRecordings('real replies', () => {
  test('FAA: two delays, and seven "closures" of which none closes an airport at that hour', async () => {
    const file = recording('faa-nas-status', 'airport-status-information.xml');
    const { events } = await ingest(emptyDataDir(), faaDelays, [file], { at: '2026-07-29T14:45Z', force: false });
    expect(events).toHaveLength(9);
    expect(events.filter(({ type }) => type)).toMatchObject([
      { airport: 'SFO', type: 'GROUND_DELAY', avgDelayMinutes: 41, maxDelayMinutes: 100 },
      { airport: 'SAN', type: 'DEPARTURE_DELAY', avgDelayMinutes: 38 },
    ]);
    expect(events.find(({ airport }) => airport === 'LAX')?.startedAt).toBe(Date.parse('2026-05-27T18:26Z'));
  });

  test("NOTAMs: none of Oshkosh's 25 closes the airport", async () => {
    const file = recording('faa-notam', 'notams-geojson-KOSH.json');
    const [checked] = await ingest(emptyDataDir(), notamClosures, [file], { at: '2024-07-22T18:00Z', force: false });
    expect(checked).toMatchObject({ icao: 'KOSH', notices: 25, events: [] });
  });

  test('adsb.lol around New York', () => {
    const { data } = liveAircraft.parse([recording('adsb-lol', 'point.json')], liveAircraft.example, anyTime);
    expect(
      [data, data.filter(({ onGround }) => onGround), data.filter(({ isMilitary }) => isMilitary)].map(
        ({ length }) => length,
      ),
    ).toEqual([240, 42, 7]);
  });

  test('OpenSky, brought to feet and knots', () => {
    const { data } = openSkyAircraft.parse([recording('opensky', 'states-all.json')], openSkyAircraft.example, anyTime);
    expect([data.length, data.filter(({ onGround }) => onGround).length]).toEqual([66, 6]);
    expect(data[0]).toMatchObject({
      hex: 'ae620b',
      callsign: 'CARD20',
      location: { longitude: 126.936 },
      over: 'KR',
      altitudeFt: 4175,
      speedKt: 103.2,
    });
  });

  test('SerpApi, whose pounds are never passed off as dollars', () => {
    const parse = (currency: string) =>
      itineraries.parse(
        [recording('serpapi-google-flights', 'search-LGW-BCN.json')],
        { ...itineraries.example, currency },
        anyTime,
      ).data;
    const prices = parse('GBP').map(({ price = 0 }) => price);
    expect([prices.length, Math.min(...prices), Math.max(...prices)]).toEqual([8, 199, 492]);
    expect(parse('GBP')[0]?.legs[0]).toMatchObject({ airlineCode: 'VY', flightNumber: '7825', durationMinutes: 130 });
    expect(() => parse('USD')).toThrow('not in USD');
  });

  test('Travelpayouts, by city and by airport', () => {
    const parse = (file: string, origin: string, destination: string) =>
      recentFares.parse(
        [recording('travelpayouts', `prices_for_dates-${file}.json`)],
        { origin, destination, month: '', currency: 'rub' },
        anyTime,
      ).data;
    expect(parse('oneway-2022', 'BAK', 'IST')).toMatchObject([{ price: 8967, departure: '2023-03-26T05:15' }]);
    expect(parse('return-2024', 'DME', 'IKT')).toMatchObject([{ price: 36000, returnDate: '2024-03-21' }]);
    expect(parse('return-2024', 'SVO', 'IKT')).toEqual([]);
  });
});
