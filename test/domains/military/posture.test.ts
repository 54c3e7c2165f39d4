import { expect, test } from 'bun:test';
import { militaryAircraft } from '../../../src/domains/military/datasets/military-aircraft.ts';
import { assessTheater } from '../../../src/domains/military/datasets/theater-posture.ts';
import { type MilitaryFlight, toMilitaryFlight } from '../../../src/domains/military/model/military-flight.ts';
import { THEATERS, type Theater } from '../../../src/domains/military/model/theaters.ts';
import { listMilitaryFlights } from '../../../src/domains/military/routes/military.ts';
import { getMilitaryPosture } from '../../../src/domains/military/tools/get-military-posture.ts';
import { callDemo, callsOn, type Json } from '../../support/calls.ts';
import { demoDataDir, emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

/** Elevated from 8, critical from 20; a strike package is 2 tankers, 1 AWACS and 5 fighters. */
const gulf = THEATERS[0] as Theater;
const location = { latitude: 26, longitude: 55 };
const flying = (count: number, role = 'TRANSPORT', onGround = false): MilitaryFlight[] =>
  Array(count).fill({ location, onGround, aircraftType: `MILITARY_AIRCRAFT_TYPE_${role}` });

test.each([
  [7, 0, 'normal'],
  [8, 0, 'elevated'],
  [3, 50, 'normal'],
  [4, 50, 'elevated'],
  [19, 0, 'elevated'],
  [16, 4, 'critical'],
])('%i aircraft and %i vessels are %s', (aircraft, vessels, postureLevel) => {
  const flights = [...flying(aircraft), ...flying(30, 'FIGHTER', true)];
  expect(assessTheater(gulf, flights, Array(vessels).fill(location))).toMatchObject({
    postureLevel,
    activeFlights: aircraft,
  });
});

test('a strike package needs all three roles', () => {
  const operations = (fighters: number): string[] =>
    assessTheater(gulf, [...flying(2, 'TANKER'), ...flying(1, 'AWACS'), ...flying(fighters, 'FIGHTER')], [])
      .activeOperations;
  expect(operations(5)).toEqual(['strike_capable', 'aerial_refueling', 'airborne_early_warning']);
  expect(operations(4)).not.toContain('strike_capable');
});

test("the Gulf's posture rises over the demo's days, and the ledger says so", async () => {
  const on = async (day: number): Promise<Json> =>
    (await callDemo(getMilitaryPosture, { theater: 'Iran', as_of: `2026-09-${day}T12:00:00Z` })).data.theater_posture
      .theaters;
  expect([await on(15), await on(16), await on(17)]).toMatchObject([
    [{ postureLevel: 'normal' }],
    [{ postureLevel: 'elevated' }],
    [{ postureLevel: 'critical', activeFlights: 21, trackedVessels: 2 }],
  ]);
  const records = (await demoDataDir()).data.ledger
    .after(0, 100_000)
    .filter(({ record }) => record.category === 'military-posture');
  expect(records.map(({ record }) => record.severity)).toEqual(['medium', 'high']);
});

test('without aircraft there is no posture, and without AIS no count of vessels', async () => {
  const without = async (provider: string): Promise<Json> =>
    (await callsOn(await demoDataDir(), { choice: { disable: [provider] } })(getMilitaryPosture)).data.theater_posture;
  expect(await without('adsb-lol')).toBeNull();
  expect((await without('aisstream')).theaters[0]).not.toHaveProperty('trackedVessels');
});

test('the route filters by operator', async () => {
  const { flights } = await callDemo(listMilitaryFlights, { operator: 'MILITARY_OPERATOR_RAF' });
  expect(flights).toMatchObject([{ callsign: 'RRR901', operatorCountry: 'GB', isInteresting: true }]);
});

describeRecordings('real replies', () => {
  test('adsb.lol: 9 of 13 aircraft have a position, and a reply for an area is refused', async () => {
    const at = { at: '2026-12-01T00:00Z' };
    const aircraft = await ingest(emptyDataDir(), militaryAircraft, [recording('adsb-lol', 'mil.json')], at);
    expect(aircraft).toHaveLength(9);
    expect(aircraft.map(toMilitaryFlight).find(({ callsign }) => callsign === 'JAKE27')).toMatchObject({
      onGround: true,
      aircraftType: 'MILITARY_AIRCRAFT_TYPE_RECONNAISSANCE',
    });
    await expect(ingest(emptyDataDir(), militaryAircraft, [recording('adsb-lol', 'point.json')], at)).rejects.toThrow(
      'civil aircraft',
    );
  });
});
