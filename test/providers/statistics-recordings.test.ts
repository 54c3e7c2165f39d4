import { expect, test } from 'bun:test';
import { readJsonStat } from '../../src/formats/json-stat.ts';
import { readSdmxCsv } from '../../src/formats/sdmx.ts';
import { readEia } from '../../src/providers/eia.ts';
import { readFinnhubQuote } from '../../src/providers/finnhub.ts';
import { readFredSeries } from '../../src/providers/fred.ts';
import { readWeo } from '../../src/providers/imf.ts';
import { newestValues, readWorldBank } from '../../src/providers/world-bank.ts';
import { readChart } from '../../src/providers/yahoo-finance.ts';
import { describeRecordings, recording } from '../support/recordings.ts';
import { rows } from '../support/rows.ts';

describeRecordings('real replies', () => {
  test('FRED leaves out the empty holiday', () => {
    const { seriesId, observations } = readFredSeries(recording('fred', 'fredgraph-DGS10.csv'), rows());
    expect([seriesId, observations.length, observations.at(-1)?.value]).toEqual(['DGS10', 24, 5.22]);
  });

  test("FRED's API leaves out its dots", () => {
    const { seriesId, observations } = readFredSeries(recording('fred', 'observations-GDP.json'), rows());
    expect([seriesId, observations.length, observations.at(-1)?.value]).toEqual(['GDP', 311, 29374.914]);
  });

  test('the World Bank gives countries, not groups', () => {
    const values = newestValues(
      readWorldBank(recording('world-bank', 'gdp-all-countries-2022-2024.json'), rows()).values,
    );
    expect(values.find(({ country }) => country === 'US')).toMatchObject({ year: 2024, value: 29184890000000 });
    expect(values.filter(({ country }) => ['NA', 'XK', '1W', 'EU', 'XC', 'ZH'].includes(country))).toHaveLength(2);
    expect(readWorldBank(recording('world-bank', 'population-3-countries.json'), rows()).values).toHaveLength(9);
  });

  test('the IMF is not scaled twice', () => {
    expect(readWeo(recording('imf', 'sdmx21-weo-one-observation.xml'), rows())).toEqual({
      publishedAt: Date.parse('2025-10-14T13:00:00Z'),
      series: [
        { country: 'SK', indicator: 'NGDP_R', lastActualYear: 2024, values: [{ year: 2018, value: 94669000000 }] },
      ],
    });
  });

  test('JSON-stat', () => {
    const cells = readJsonStat(recording('eurostat', 'hlth_ehis_hc8-multi-dimension.json'), rows());
    expect(cells).toHaveLength(2793);
    const wanted = 'A F TOTAL ED0-2 DAY PC AT 2008';
    expect(cells.find(({ codes }) => Object.values(codes).join(' ') === wanted)?.value).toBe(8.9);
    expect(readJsonStat(recording('eurostat', 'sts_inpr_m-confidential.json'), rows())).toEqual([]);
    expect(() => readJsonStat(recording('eurostat', 'error-no-results.json'), rows())).toThrow('format');
  });

  test('SDMX-CSV', () => {
    const series = readSdmxCsv(recording('ecb', 'exr-daily.csv'), rows(), ['CURRENCY']);
    expect(series.flatMap(({ observations }) => observations)).toHaveLength(16);
    const dollar = series.find(({ codes }) => codes.CURRENCY === 'USD');
    expect(dollar?.observations.at(-1)).toEqual({ period: '2024-10-04', value: 1.1029 });
    expect(() => readSdmxCsv(recording('bis', 'spp-brazil-excerpt.csv'), rows(), ['REF_AREA'])).toThrow(
      'more than one',
    );
  });

  test('the EIA', () => {
    expect(readEia(recording('eia', 'petroleum-weekly-stocks.json'), rows())).toEqual([
      { series: 'WCRSTUS1', date: '1982-08-20', value: 609219 },
    ]);
    expect(readEia(recording('eia', 'natural-gas-weekly-storage.json'), rows())[0]?.value).toBe(826);
  });

  test("Yahoo's change is against the session before", () => {
    const chart = (name: string) => readChart(recording('yahoo-finance', `chart-${name}.json`), rows());
    expect(chart('AAPL-daily')).toMatchObject({ price: 269.7, previousClose: 269, bars: { length: 127 } });
    expect(chart('gold-future')).toMatchObject({ price: 2952.5, previousClose: undefined });
    expect(chart('no-bars')).toMatchObject({ previousClose: expect.any(Number), bars: [] });
    expect([chart('eurusd').bars[0]?.date, chart('null-bar').bars[0]?.date]).toEqual(['2020-01-01', '2017-07-10']);
    expect(chart('london-pence').currency).toBe('GBp');
    expect(chart('null-bar').bars.every(({ close }) => close > 0)).toBe(true);
  });

  test("Finnhub's zeros are no quote", () => {
    expect(readFinnhubQuote(recording('finnhub', 'quote-AAPL.json'), rows())).toMatchObject({
      price: 308.82,
      changePct: 1.26,
    });
    expect(readFinnhubQuote(recording('finnhub', 'quote-unknown-symbol.json'), rows())).toBeUndefined();
  });
});
