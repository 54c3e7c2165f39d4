import { expect, test } from 'bun:test';
import { openSkyAircraft } from '../../../src/domains/aviation/datasets/opensky-aircraft.ts';
import { documentOf } from '../../support/folders.ts';
import { rows } from '../../support/rows.ts';

test('an aircraft keeps its place without its speed, and a bad one is counted', () => {
  const state = (hex: string, latitude: number, speed: unknown): unknown[] => {
    return [hex, 'DMO1', 'Germany', 1_780_000_000, 1_780_000_000, 10, latitude, 3048, false, speed, 90, 0];
  };
  const states = [state('3c0001', 50, 'fast'), state('3c0002', 500, 200), null];
  const context = { now: 0, rows: rows() };
  const file = documentOf('a.json', { time: 1_780_000_000, states });
  const { data } = openSkyAircraft.parse([file], openSkyAircraft.example, context);
  expect(data).toMatchObject([{ hex: '3c0001', altitudeFt: 10_000, speedKt: undefined }]);
  expect(context.rows.skipped.map(({ key }) => key)).toEqual(['3c0002', undefined]);
});
