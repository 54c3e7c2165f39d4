import { expect, test } from 'bun:test';
import type { Download } from '../../../src/core/dataset/dataset.ts';
import { searchGoogleDates, searchGoogleFlights } from '../../../src/domains/aviation/routes/aviation.ts';
import { searchFlightPricesByDate } from '../../../src/domains/aviation/tools/search-flight-prices-by-date.ts';
import { searchFlights } from '../../../src/domains/aviation/tools/search-flights.ts';
import { type Call, callDemo, callsOn, type Json } from '../../support/calls.ts';
import { runProgram } from '../../support/commands.ts';
import { documentOf, emptyDataDir, tempPath } from '../../support/folders.ts';
import { standIn } from '../../support/stand-in.ts';

const trip = { origin: 'jfk', destination: 'LHR', departure_date: '2030-06-01' };
const week = { origin: 'JFK', destination: 'LHR', start_date: '2030-06-01', end_date: '2030-06-07' };
const prices = (rows: Json[]): number[] => rows.map(({ price }) => price);

function replying(reply: object): { call: Call; queries: Record<string, string>[] } {
  const queries: Record<string, string>[] = [];
  const download: Download = async ({ name, url }) => {
    queries.push(Object.fromEntries(new URL(url).searchParams));
    return documentOf(name, reply);
  };
  return { call: callsOn(emptyDataDir(), { downloadFor: () => download }), queries };
}

test("flights are sorted and narrowed, in the tool's spelling and the route's", async () => {
  expect(prices((await callDemo(searchFlights, { ...trip, sort_by: 'price' })).flights)).toEqual([447, 612, 688]);
  expect(prices((await callDemo(searchFlights, { ...trip, max_stops: 0, sort_by: 'departure' })).flights)).toEqual([
    688, 612,
  ]);
  const narrowed = {
    ...trip,
    max_stops: 'NON_STOP',
    sort_by: 'CHEAPEST',
    cabin_class: 'ECONOMY',
    departure_window: '12-24',
  };
  expect(prices((await callDemo(searchGoogleFlights, narrowed)).flights)).toEqual([612]);
  expect(prices((await callDemo(searchGoogleFlights, { ...trip, airlines: ['zx'] })).flights)).toEqual([447]);
});

test('a search is sent as asked and only once, and no results is no failure', async () => {
  const { call, queries } = replying({ error: "Google Flights hasn't returned any results for this query." });
  const args = { ...trip, return_date: '2030-06-08', cabin_class: 'business', max_stops: 'one_stop', passengers: 40 };
  expect(await call(searchFlights, args)).toMatchObject({ flights: [], degraded: false });
  await call(searchFlights, { ...args, sort_by: 'price' });
  expect(queries).toMatchObject([
    { departure_id: 'JFK', type: '1', return_date: '2030-06-08', travel_class: '3', stops: '2', adults: '9' },
  ]);
});

test("a provider's failure, or another currency, is degraded; a missing key is named", async () => {
  expect(await replying({ error: 'Your account has run out of searches.' }).call(searchFlights, trip)).toMatchObject({
    degraded: true,
  });
  expect(
    await replying({ success: true, currency: 'rub', data: [] }).call(searchFlightPricesByDate, week),
  ).toMatchObject({ degraded: true });
  const keyless = callsOn(emptyDataDir(), { choice: { keys: {} } });
  await expect(keyless(searchFlights, trip)).rejects.toThrow('SERPAPI_API_KEY');
  await expect(keyless(searchFlightPricesByDate, week)).rejects.toThrow('TRAVELPAYOUTS_API_TOKEN');
});

test('each date has the lowest fare to that very airport', async () => {
  // 1 June has a fare of 299 to Gatwick, and 5 June has none.
  expect(prices((await callDemo(searchFlightPricesByDate, week)).dates)).toEqual([447, 520, 389, 402, 471, 566]);
  expect((await callDemo(searchGoogleDates, { ...week, max_stops: 'NON_STOP' })).dates[0].price).toBe(612);
  const { dates } = await callDemo(searchFlightPricesByDate, {
    ...week,
    is_round_trip: true,
    trip_duration: 7,
    passengers: 2,
    sort_by_price: true,
  });
  expect(dates).toEqual([
    { date: '2030-06-03', returnDate: '2030-06-10', price: 1484 },
    { date: '2030-06-01', returnDate: '2030-06-08', price: 1810 },
  ]);
  expect(await callDemo(searchFlightPricesByDate, { ...week, end_date: '2030-07-03' })).toMatchObject({
    degraded: true,
  });
});

test('a question that cannot be answered spends no request', async () => {
  const { call, queries } = replying({});
  for (const wrong of [
    { departure_date: '2020-01-01' },
    { return_date: '2030-05-01' },
    { origin: 'New York' },
    { destination: 'JFK' },
  ]) {
    await expect(call(searchFlights, { ...trip, ...wrong })).rejects.toThrow(Object.keys(wrong)[0]);
  }
  for (const wrong of [
    { end_date: '2031-06-01' },
    { cabin_class: 'first' },
    { trip_duration: 0, is_round_trip: true },
  ]) {
    await expect(call(searchFlightPricesByDate, { ...week, ...wrong })).rejects.toThrow(Object.keys(wrong)[0]);
  }
  expect(queries).toEqual([]);
});

test('the daily cap on paid searches holds across runs, and says why a search was not made', async () => {
  const mirror = standIn(() => Response.json({ search_parameters: { currency: 'USD' }, best_flights: [] }));
  const data = tempPath();
  const search = async (destination: string): Promise<Json> => {
    const flags = ['--mirror', mirror.url, '--daily-cap', 'serpapi-google-flights=1'];
    const args = ['--origin', 'JFK', '--destination', destination, '--departure_date', '2099-06-01'];
    const { stdout } = await runProgram(data, ['call', 'search_flights', ...args, ...flags], {
      env: { SERPAPI_API_KEY: 'invented' },
    });
    return JSON.parse(stdout);
  };
  expect(await search('LHR')).toMatchObject({ degraded: false });
  expect(await search('CDG')).toMatchObject({
    degraded: true,
    dataStatus: { datasets: [{ hint: expect.stringContaining('are spent') }] },
  });
  expect(mirror.requests).toHaveLength(1);
});
