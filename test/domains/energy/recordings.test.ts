import { expect, test } from 'bun:test';
import { dayAheadPrices, readMarketDays } from '../../../src/domains/energy/datasets/day-ahead-prices.ts';
import { electricityShares, readGrapherCsv } from '../../../src/domains/energy/datasets/electricity-shares.ts';
import { emberPrices } from '../../../src/domains/energy/datasets/ember-prices.ts';
import { gasStorage } from '../../../src/domains/energy/datasets/gas-storage.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';
import { rows } from '../../support/rows.ts';

describeRecordings('real replies', () => {
  test("Ember's monthly prices", async () => {
    const file = recording('ember', 'european-wholesale-price-monthly.csv');
    expect(emberPrices.claims?.(file)).toBe(true);
    const prices = await ingest(emptyDataDir(), emberPrices, [file], { at: '2025-07-20', force: false });
    expect(prices).toHaveLength(31);
    expect(prices).toContainEqual({ countryCode: 'DE', date: '2025-06', priceMwhEur: 64.11 });
  });

  test("ENTSO-E's omitted points are filled, at both resolutions", async () => {
    const file = recording('entsoe', 'day-ahead-price-ES.xml');
    const days = readMarketDays(file, rows());
    expect(days.map(({ prices }) => prices.length)).toEqual([24, 24, 96, 96]);
    expect([days[0]?.start, days[0]?.date, days[0]?.prices[0]]).toEqual([
      Date.parse('2025-09-28T22:00Z'),
      '2025-09-29',
      51.6,
    ]);
    expect(await ingest(emptyDataDir(), dayAheadPrices, [file], { at: '2025-10-01T23:00Z' })).toEqual({
      ES: { date: '2025-10-01', priceMwhEur: 87.08 },
    });
  });

  test("GIE's row is dated by its own gas day", async () => {
    const { DE } = await ingest(emptyDataDir(), gasStorage, [recording('gie-agsi', 'germany-one-day.json')], {
      at: '2026-08-17',
    });
    expect(DE).toEqual({
      date: '2026-08-13',
      fillPct: 49.14,
      dailyChangePoints: 0.24,
      storedTwh: 121.1238,
      capacityTwh: 246.489,
      isEstimate: false,
    });
  });

  test('a chart of Our World in Data is read, and not taken for another', async () => {
    const file = recording('owid-energy', 'grapher-share-electricity-hydro.csv');
    const { values } = readGrapherCsv(file, rows());
    expect(values).toHaveLength(7924);
    expect(values[0]).toMatchObject({ entity: 'ASEAN (Ember)', code: '', year: 2000 });
    expect(values.find(({ code, year }) => code === 'NOR' && year === 2024)?.value).toBe(88.71381);
    await expect(ingest(emptyDataDir(), electricityShares, [file], { at: '2025-07-19' })).rejects.toThrow(
      'none of the shares',
    );

    const renamed = { ...file, name: 'share-electricity-renewables.csv' };
    const { renewables } = await ingest(emptyDataDir(), electricityShares, [renamed], {
      at: '2025-07-19',
      force: false,
    });
    expect(renewables?.countries.NO).toEqual({ year: 2024, value: 88.7138 });
    expect([Object.keys(renewables?.continents ?? {}).length, renewables?.world.at(-1)?.year]).toEqual([6, 2024]);
  });
});
