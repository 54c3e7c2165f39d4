import { expect, test } from 'bun:test';
import { housePrices } from '../../../src/domains/economy/datasets/eurostat-series.ts';
import { foodPrices } from '../../../src/domains/economy/datasets/food-prices.ts';
import { stapleBalances } from '../../../src/domains/economy/datasets/scorecard/staple-balances.ts';
import { getEuHousingCycle } from '../../../src/domains/economy/tools/eu-series.ts';
import { reasonToReject } from '../../../src/engine/collect/accept.ts';
import { callsOn } from '../../support/calls.ts';
import { documentOf, emptyDataDir, ingest } from '../../support/folders.ts';

const AT = { at: '2026-09-17' };

test("one country's food prices are enough by hand, but not from the provider", async () => {
  const header = 'date,market_id,category,commodity,commodity_id,unit,priceflag,pricetype,currency,price';
  const file = (iso3: string) => [
    documentOf(`wfp_food_prices_${iso3}.csv`, `${header}\n2026-07-15,1,cereals,Maize,51,KG,actual,Retail,USD,0.5\n`),
  ];
  const dataDir = emptyDataDir();
  await ingest(dataDir, foodPrices, file('ken'), { ...AT, force: false });
  const data = await ingest(dataDir, foodPrices, file('uga'), { ...AT, force: false });
  expect(Object.keys(data)).toEqual(['KE', 'UG']);
  const run = { parsed: { data, observedAt: undefined }, fetchedAt: 0, force: false, origin: 'live' } as const;
  expect(reasonToReject(foodPrices, run, undefined)).toContain('at least 40');
});

test('house prices take the base of 2025 where that of 2015 is missing or ends earlier', async () => {
  const codes = {
    purchase: ['TOTAL'],
    unit: ['I15_A_AVG', 'I25_A_AVG'],
    geo: ['CH', 'DE', 'FR'],
    time: ['2024', '2025'],
  };
  const file = documentOf('prc_hpi_a.json', {
    version: '2.0',
    class: 'dataset',
    id: Object.keys(codes),
    size: [1, 2, 3, 2],
    dimension: Object.fromEntries(Object.entries(codes).map(([id, index]) => [id, { category: { index } }])),
    value: [null, null, 148, 153, 127, null, 96, 100, 97, 100, 99, 100],
  });
  const dataDir = emptyDataDir();
  await ingest(dataDir, housePrices.source, [file], AT);
  expect((await callsOn(dataDir)(getEuHousingCycle)).data['house-prices'].countries).toMatchObject({
    CH: { value: 100, priorValue: 96, unit: 'index, 2025 = 100' },
    DE: { value: 153, priorValue: 148, unit: 'index, 2015 = 100' },
    FR: { value: 100, priorValue: 99, unit: 'index, 2025 = 100' },
  });
});

test("a bad row of one staple does not shrink a country's harvest", async () => {
  const rows = [410000, 440000, 422110, 430000, 2222000, 4243000].flatMap((code) =>
    [2024, 2025, 2026].flatMap((year) =>
      ['Production', 'Domestic Consumption', 'Exports', 'Ending Stocks'].map(
        (attribute) => `${code},Kenya,${year},2026,08,${attribute},(1000 MT),10`,
      ),
    ),
  );
  const header =
    'Commodity_Code,Country_Name,Market_Year,Calendar_Year,Month,Attribute_Description,Unit_Description,Value';
  const text = `${header}\n${rows.with(4, `${rows[4]}?`).join('\n')}\n`;
  const { KE } = await ingest(emptyDataDir(), stapleBalances, [documentOf('psd.csv', text)], AT);
  expect(KE).toMatchObject({ year: 2024, staples: { length: 6 } });
});
