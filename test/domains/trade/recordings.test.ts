import { expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { comtradeFigures } from '../../../src/domains/trade/datasets/flows/comtrade-figures.ts';
import { icmmMines } from '../../../src/domains/trade/datasets/minerals/icmm-mines.ts';
import { majorMines } from '../../../src/domains/trade/datasets/minerals/major-mines.ts';
import { usgsOutput } from '../../../src/domains/trade/datasets/minerals/usgs-output.ts';
import { bigMacIndex } from '../../../src/domains/trade/datasets/prices-and-debt/big-mac.ts';
import { foodPriceIndex } from '../../../src/domains/trade/datasets/prices-and-debt/food-price-index.ts';
import { federalDebt } from '../../../src/domains/trade/datasets/prices-and-debt/national-debt.ts';
import { canadaTenders } from '../../../src/domains/trade/datasets/tenders/canada-tenders.ts';
import { samTenders } from '../../../src/domains/trade/datasets/tenders/sam-tenders.ts';
import { tedTenders } from '../../../src/domains/trade/datasets/tenders/ted-tenders.ts';
import { ukTenders } from '../../../src/domains/trade/datasets/tenders/uk-tenders.ts';
import { worldBankTenders } from '../../../src/domains/trade/datasets/tenders/world-bank-tenders.ts';
import type { Mine } from '../../../src/domains/trade/model/minerals/mine.ts';
import { sharesOf } from '../../../src/domains/trade/model/minerals/shares.ts';
import { readText } from '../../../src/formats/documents.ts';
import { distanceKm } from '../../../src/lib/geo/geo.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

function take<T>(source: Source<T>, file: string, at: string): Promise<T> {
  return ingest(emptyDataDir(), source, [recording(source.provider.id, file)], { at });
}

const allMines = () =>
  ingest(
    emptyDataDir(),
    icmmMines,
    ['coal-high', 'noncoal-high', 'noncoal-moderate'].map((part) =>
      recording('icmm-mines', `mines-${part}.2025-09.csv`),
    ),
    { at: '2026-01-01' },
  );

describeRecordings('real replies', () => {
  test('USGS, in UTF-8 and in Windows-1252', async () => {
    const file = 'MCS2026_Commodities_Data.rows.csv';
    const resaved = { ...recording('usgs-mcs', file), charset: 'utf-8' };
    const tables = await ingest(emptyDataDir(), usgsOutput, [resaved], { at: '2026-03-01' });
    expect(tables.map(({ commodityId, stage }) => `${commodityId} ${stage}`)).toEqual([
      'cobalt mine',
      'copper mine',
      'copper refinery',
      'gallium refinery',
      'lithium mine',
    ]);
    const [cobalt, , , , lithium] = tables.map((table) => sharesOf(table, ''));
    // Of 314,600 t: 73.11² + 13.99² + 13.5 for the ten small producers.
    expect(cobalt).toMatchObject({ hhi: 5554, worldTotal: 310_000, year: 2025 });
    expect(cobalt?.countries[0]).toMatchObject({ iso2: 'CD', output: 230_000, estimated: true });
    expect(lithium?.countries.at(-1)).toMatchObject({ iso2: 'US', withheld: true });
    expect(tables.flatMap(({ producers }) => producers).filter(({ iso2, residual }) => !iso2 && !residual)).toEqual([]);

    const bytes = Buffer.from(readText(recording('usgs-mcs', file)).replaceAll('—', '\x97'), 'latin1');
    expect(await ingest(emptyDataDir(), usgsOutput, [{ name: file, bytes }], { at: '2026-03-01' })).toEqual(tables);
  });

  test('ICMM', async () => {
    const mines = await allMines();
    expect(mines.find(({ id }) => id === 'ICMM01433')).toMatchObject({
      name: 'Escondida',
      countryCode: 'CL',
      mineral: 'Copper',
      lat: -24.26103939,
    });
    expect(mines.find(({ id }) => id === 'ICMM06436')?.mineral).toBe('Lithium');
    expect(mines.filter(({ countryCode }) => !countryCode)).toEqual([]);
  });

  test('the major mines have an ICMM site of their mineral within 30 km, but for those named', async () => {
    const sites = await allMines();
    const point = ({ lat, lon }: Mine) => ({ latitude: lat, longitude: lon });
    const minerals = (mine: Mine) => [mine.mineral, ...mine.otherMinerals];
    const unconfirmed = majorMines.data.filter(
      (mine) =>
        !sites.some(
          (site) =>
            minerals(site).some((mineral) => minerals(mine).includes(mineral)) &&
            distanceKm(point(site), point(mine)) < 30,
        ),
    );
    // ICMM lacks nine of these, and puts Jinchuan, Ngezi and Priargunsky elsewhere.
    expect(unconfirmed.map(({ id }) => id).join(' ')).toBe(
      'sarcheshmeh mount-weld weda-bay jinchuan ngezi cigar-lake mcarthur-river inkai husab rossing arlit priargunsky',
    );
  });

  test('TED', async () => {
    expect(await take(tedTenders, 'search.2026-11-17.json', '2026-11-17T12:00Z')).toMatchObject([
      {
        id: '796664-2026',
        countryCode: 'DE',
        buyer: 'Technisches Finanzamt Cottbus',
        categoryCodes: ['48000000', '72212732', '72267000'],
      },
      { countryCode: 'AT' },
      {
        id: '796752-2026',
        deadline: '2026-12-17',
        closesAt: Date.parse('2026-12-17T22:59:59Z'),
        sectors: ['Chromatographs'],
      },
    ]);
  });

  test('SAM.gov', async () => {
    const tenders = await take(samTenders, 'search.2026-08.json', '2026-08-19');
    expect(tenders).toMatchObject([{ deadline: '2026-08-20T14:00:00.000Z', categoryCodes: ['541519', 'DA01'] }]);
    expect(JSON.stringify(tenders)).not.toContain('example.org');
  });

  test('Contracts Finder', async () => {
    const [first, second] = await take(ukTenders, 'ocds-search.2026-10.json', '2026-10-10');
    expect(first).toMatchObject({
      buyer: 'Northampton College',
      money: { amount: 250_000, currency: 'GBP' },
      deadline: '2026-11-04T12:00:00.000Z',
    });
    expect([second?.money?.amount, second?.categoryCodes[0]]).toEqual([30_000, '45453100']);
  });

  test('CanadaBuys', async () => {
    const tenders = await take(canadaTenders, 'open-tenders.reduced.2026-07.csv', '2026-07-10');
    expect(tenders.find(({ id }) => id === 'cb-604-41302770')).toMatchObject({
      deadline: '2026-07-28T18:00:00.000Z',
      officialUrl: expect.stringContaining('tender-notice/cb-604'),
    });
    expect(tenders.map(({ id }) => id)).not.toContain('MX-443728062417');
  });

  test('World Bank procurement', async () => {
    expect(await take(worldBankTenders, 'procnotices.2026-09-12.json', '2026-09-13')).toMatchObject([
      { id: 'OP00468190', countryCode: 'KG', deadline: '2026-09-24', money: { amount: 1_070_000, currency: 'USD' } },
    ]);
  });

  test('Comtrade', async () => {
    const preview = await take(comtradeFigures, 'preview-philippines-2024.json', '2026-09-01');
    expect(preview['608-2024']).toHaveLength(4);
    expect(preview['608-2024']?.[0]).toMatchObject({ cmdCode: '1704', partnerCode: '0', tradeValueUsd: 134_913_420 });
    const keyed = await take(comtradeFigures, 'data-china-imports-2010.json', '2026-09-01');
    expect(keyed['156-2010']?.[0]).toMatchObject({
      partnerCode: '32',
      direction: 'import',
      tradeValueUsd: 6_804_128_143,
    });
    const unreported = recording('un-comtrade', 'empty.json', '842-2025.json');
    expect(await ingest(emptyDataDir(), comtradeFigures, [unreported], { at: '2026-09-01' })).toEqual({
      '842-2025': [],
    });
  });

  test('Debt to the Penny', async () => {
    expect(await take(federalDebt, 'debt-to-penny.json', '2026-03-09')).toEqual({
      date: '2026-03-06',
      debtUsd: 38_869_818_249_468.38,
    });
  });

  test('the Big Mac index', async () => {
    const { surveyDate, prices } = await take(bigMacIndex, 'big-mac-raw-index.csv', '2026-04-01');
    expect([surveyDate, prices.length, prices.find(({ code }) => code === 'US')?.usdPrice]).toEqual([
      '2026-01-01',
      54,
      6.12,
    ]);
    expect(prices[0]).toMatchObject({ code: 'CH', localPrice: 7.3, usdPrice: 9.08 });
  });

  test('the FAO Food Price Index', async () => {
    const points = await take(foodPriceIndex, 'food_price_indices_data.csv', '2026-04-10');
    expect(points.at(-1)).toMatchObject({ date: '2026-03', ffpi: 128.5, cereals: 110.4, oils: 183.1 });
  });
});
