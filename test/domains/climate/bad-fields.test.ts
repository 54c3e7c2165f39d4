import { expect, test } from 'bun:test';
import { weatherAlerts } from '../../../src/domains/climate/datasets/events/weather-alerts.ts';
import { methane } from '../../../src/domains/climate/datasets/indicators/greenhouse-gases.ts';
import { parseEdited } from '../../support/parsed.ts';

test('a weather warning outlasts a bad severity, area and time', async () => {
  const { data, missing } = await parseEdited(
    weatherAlerts,
    ['"severity":"Severe"', '"severity":null'],
    ['"Harris, TX"', '7'],
    ['"sent":"2026', '"sent":"2099'],
  );
  expect(missing).toBeUndefined();
  const record = weatherAlerts.records?.(data).find(({ key }) => key === 'urn:demo:3');
  expect(record).toMatchObject({ title: 'Flash Flood Warning', severity: 'medium', occurredAt: undefined });
});

test('a bad cell of a table costs its row only if it is read', async () => {
  const lastOf = async (row: string): Promise<unknown> =>
    (await parseEdited(methane, [/2026 +5 +2026\.375.*/, row])).data.at(-1)?.value;
  expect(await lastOf('2026 5 2026.375 1940.00 n/a 1940.00 n/a')).toBe(1940);
  expect(await lastOf('2026 5 2026.375 n/a -9.99 1940.00 -9.99')).toBe(1939);
  expect(await lastOf('2026 5 2026.375 -9.99 1940.00 -9.99')).toBe(1939);
  expect(await lastOf('2025 17 2026.375 1940.00 -9.99 1940.00 -9.99')).toBe(1939);
});
