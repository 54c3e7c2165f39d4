import { expect, test } from 'bun:test';
import type { Document } from '../../../src/core/dataset/document.ts';
import { faaDelays } from '../../../src/domains/aviation/datasets/faa-delays.ts';
import { notamAirports } from '../../../src/domains/aviation/datasets/notam-closures.ts';
import { closureAt } from '../../../src/domains/aviation/model/closure-notice.ts';
import { listAirportDelays } from '../../../src/domains/aviation/routes/aviation.ts';
import { getAviationStatus } from '../../../src/domains/aviation/tools/get-aviation-status.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { demoDataDir, documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const alertsOf = async (args: object): Promise<Json> =>
  (await callDemo(getAviationStatus, args)).data['delays-bootstrap'].alerts;

test.each([
  ['AD AP CLSD 2607070430-2608150945', 'SEVERE'],
  ['AD CLSD TO ALL TFC', 'SEVERE'],
  ['AERODROME CLOSED FOR MAINT', 'SEVERE'],
  ['AD CLSD FOR SECURITY REASONS', 'SEVERE'],
  ['AD CLSD EXC EMERG FLT', 'SEVERE'],
  ['AD AP CLSD TO NON SKED TRANSIENT GA ACFT', 'NORMAL'],
  ['AD CLSD FOR VFR TFC', 'NORMAL'],
  ['AD CLSD TO ALL ACFT WINGSPAN MORE THAN 118FT', 'NORMAL'],
  ['AD AP CLSD DLY 2200-0600 2607070430-2608150945', 'MODERATE'],
  ['AD AP CLSD DLY 0630-1315', 'NORMAL'],
  ['AD AP CLSD MON-FRI 0100-0300', 'UNKNOWN'],
  ['AD CLSD TO ALL CIVIL TFC', 'SEVERE'],
  ['AD CLSD FOR ALL CIV FLT EXC MIL', 'SEVERE'],
  ['AD CLSD TO ALL ARR AND DEP', 'SEVERE'],
  ['AD CLSD TO ALL AIR TRAFFIC', 'SEVERE'],
  ['AD TEMPO CLSD', 'SEVERE'],
  ['AD CLSD TO INTL FLT EXC MIL', 'UNKNOWN'],
  ['AD AP CLSD TO F35 ACFT', 'NORMAL'],
  ['AD AVBL AS ALTN WHEN OMDB AD CLSD', undefined],
  ['RWY 09/27 CLSD', undefined],
  ['HELIPAD CLSD', undefined],
])('at 05:00, "%s" is %s', (text, severity) => {
  expect<string | undefined>(
    closureAt({ text, from: undefined, to: undefined }, Date.parse('2026-07-29T05:00Z'))?.severity,
  ).toBe(severity);
});

test('a timetable beside the text limits a closure to its hours', () => {
  const notice = { text: 'AD AP CLSD', timetable: 'Daily:0200-0400~DLY 0200-0400', from: undefined, to: undefined };
  expect(['03', '05'].map((hour) => closureAt(notice, Date.parse(`2026-07-29T${hour}:00Z`))?.severity)).toEqual([
    'MODERATE',
    'NORMAL',
  ]);
});

test('a closure counts only while it is in force', () => {
  expect([5, 15, 25].map((time) => closureAt({ text: 'AD CLSD', from: 10, to: 20 }, time)?.type)).toEqual([
    undefined,
    'CLOSURE',
    undefined,
  ]);
});

test('disrupted airports come worst first, without restrictions or night closures by day', async () => {
  expect(
    (await alertsOf({ disrupted_only: true })).map(({ iata, severity }: Json) => `${iata} ${severity.slice(22)}`),
  ).toEqual(['BND SEVERE', 'SJU SEVERE', 'SFO MAJOR', 'MIA MINOR']);
  expect(await alertsOf({ iata: 'kbos' })).toMatchObject([
    { severity: 'FLIGHT_DELAY_SEVERITY_NORMAL', reason: expect.stringContaining('GA ACFT') },
  ]);
  expect((await callDemo(listAirportDelays, { country: 'Iran' })).alerts).toMatchObject([
    { iata: 'BND', region: 'AIRPORT_REGION_MENA' },
  ]);
});

test('an airport is never normal for lack of a source', async () => {
  expect(await alertsOf({ iata: 'DXB' })).toMatchObject([{ severity: 'FLIGHT_DELAY_SEVERITY_UNKNOWN' }]);
  expect(statusOf(await callDemo(getAviationStatus, { country: 'FR' }), 'airport-alerts')?.state).toBe('not_covered');
  const { data } = await callsOn(await demoDataDir(), { choice: { disable: ['faa-nas-status'] } })(getAviationStatus, {
    country: 'US',
  });
  expect(data['delays-bootstrap'].alerts).toEqual([]);
});

test('military aircraft follow the country', async () => {
  const { data } = await callDemo(getAviationStatus, { country: 'DE' });
  expect(data['military-flights'].flights.map(({ callsign }: Json) => callsign)).toEqual(['GAF901', 'RCH901']);
});

const reply = (blocks: string): Document[] => [
  documentOf(
    'status.xml',
    `<AIRPORT_STATUS_INFORMATION><Update_Time>Wed Jul 29 14:41:01 2026 GMT</Update_Time>${blocks}</AIRPORT_STATUS_INFORMATION>`,
  ),
];
const groundStop = (id: string): string =>
  `<Delay_type><Ground_Stop_List><Program><ARPT>${id}</ARPT><Reason>snow</Reason><End_Time>9:30 pm EDT</End_Time></Program></Ground_Stop_List></Delay_type>`;

test.each([
  ['HND', 'KHND', 'US'],
  ['SAW', 'MQT', 'US'],
  ['IWA', 'AZA', 'US'],
  ['ANC', 'ANC', 'US'],
  ['TEB', 'TEB', 'US'],
  ['SJU', 'SJU', 'PR'],
  ['YYZ', 'YYZ', 'CA'],
  ['CYYZ', 'YYZ', 'CA'],
])("the FAA's %s is %s in %s", async (id, iata, countryCode) => {
  const [dataDir, now] = [emptyDataDir(), '2026-07-29T14:45Z'];
  await ingest(dataDir, faaDelays, reply(groundStop(id)), { at: now });
  const { data } = await callsOn(dataDir, { now })(getAviationStatus, { disrupted_only: true });
  expect(data['delays-bootstrap'].alerts).toMatchObject([{ iata, countryCode }]);
});

test('a ground stop is recorded with its place, and a quiet reply is no failure', async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, faaDelays, reply(groundStop('DEN')), { at: '2026-07-29T14:45Z' });
  expect(dataDir.data.ledger.after(0, 10)).toMatchObject([
    { record: { summary: 'snow; until 9:30 pm EDT', countries: ['US'], location: { latitude: 39.862 } } },
  ]);
  expect((await ingest(dataDir, faaDelays, reply(''), { at: '2026-07-29T14:50Z', force: false })).events).toEqual([]);
});

test('the operator names an airport by either code', () => {
  expect([['dxb'], ['OMDB']].map(notamAirports.fromWords)).toEqual([{ icao: 'OMDB' }, { icao: 'OMDB' }]);
  expect(() => notamAirports.fromWords(['../x'])).toThrow('IATA or ICAO');
});
