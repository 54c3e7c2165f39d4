import { expect, test } from 'bun:test';
import { carrierCharts, stressOf } from '../../../src/domains/trade/datasets/flows/shipping-stress.ts';
import { getShippingStress, getTradeFlows } from '../../../src/domains/trade/routes/trade.ts';
import { getSupplyChainData } from '../../../src/domains/trade/tools/get-supply-chain-data.ts';
import { getWtoTradeFlows } from '../../../src/domains/trade/tools/get-wto-trade-flows.ts';
import { seedDocuments } from '../../../src/outbound/downloads/seeds.ts';
import { callDemo, callsOn, type Json, statusOf } from '../../support/calls.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';

const reason = (name: string): string => `TRADE_FLOW_UNAVAILABLE_REASON_${name}`;

test("the WTO's millions become dollars, and years count both ends", async () => {
  const { flows, source } = await callDemo(getWtoTradeFlows, { years: 1 });
  // 1,900 to 2,090 to 2,200 billion.
  expect(flows).toMatchObject([
    { year: 2024, exportValueUsd: 2090e9, yoyExportChange: 10 },
    { year: 2025, yoyExportChange: 5.26, yoyImportChange: 5 },
  ]);
  expect(source).toBe('WTO');
});

test('the World Bank stands in, and a gap gives no change', async () => {
  const { flows, source } = await callDemo(getWtoTradeFlows, { reporter: 'Iran' });
  expect(source).toBe('World Bank');
  expect(flows.map((flow: Json) => [flow.exportValueUsd, flow.yoyExportChange])).toEqual([
    [95e9, null],
    [null, null],
    [100e9, null],
    [90e9, -10],
  ]);
  expect((await callDemo(getTradeFlows, { reporting_country: '364' })).flows[1]).not.toHaveProperty('exportValueUsd');
});

test('not covered, a bad request and a fault are three answers', async () => {
  expect(await callDemo(getWtoTradeFlows, { reporter: '352' })).toMatchObject({
    unavailableReason: reason('NOT_COVERED'),
    upstreamUnavailable: false,
  });
  expect((await callDemo(getTradeFlows, { partner_country: '156' })).unavailableReason).toBe(reason('NOT_COVERED'));
  expect((await callDemo(getWtoTradeFlows, { years: 31 })).unavailableReason).toBe(reason('INVALID_REQUEST'));
  expect(await callsOn(emptyDataDir())(getTradeFlows)).toMatchObject({
    unavailableReason: reason('SEED_MISSING'),
    upstreamUnavailable: true,
  });
});

test('shipping stress is 40 less three times the mean change', async () => {
  // -4, -6, -2 and -4 percent: 40 + 3 × 4.
  expect((await callDemo(getSupplyChainData)).data.shipping_stress).toMatchObject({
    stressScore: 52,
    stressLevel: 'elevated',
  });
  expect([[], [-30], [5], [20]].map(stressOf)).toEqual([
    {},
    { stressScore: 100, stressLevel: 'critical' },
    { stressScore: 25, stressLevel: 'moderate' },
    { stressScore: 0, stressLevel: 'low' },
  ]);
});

test('a quote carried over from an earlier session is not in the score', async () => {
  const dataDir = emptyDataDir();
  await ingest(dataDir, carrierCharts, seedDocuments(carrierCharts, 2), { at: '2026-09-16T12:00Z' });
  await ingest(dataDir, carrierCharts, seedDocuments(carrierCharts, 3).slice(-1), { at: '2026-09-17T12:00Z' });
  expect(await callsOn(dataDir)(getShippingStress)).toMatchObject({ carriers: [{ symbol: 'ZIM' }], stressScore: 58 });
});

test("each reporter's newest year is compared with the one before", async () => {
  const flowsOf = async (args: object) =>
    (await callDemo(getSupplyChainData, { dataset: 'flows', ...args })).data.flows;
  expect((await flowsOf({ reporter: '840', commodity: 'soy' })).flows).toMatchObject([
    {
      reporterCode: '842',
      partnerName: 'China',
      direction: 'export',
      tradeValueUsd: 6e9,
      yoyChange: -50,
      isAnomaly: true,
    },
  ]);
  expect(await flowsOf({ commodity: '2709' })).toMatchObject({
    period: '2024, 2025',
    flows: [{ reporterName: 'China', yoyChange: -5.88, isAnomaly: false }, { yoyChange: 10 }],
  });
  expect((await flowsOf({ commodity: 'rare earth' })).flows[0]).not.toHaveProperty('isAnomaly');
  expect(statusOf(await callDemo(getSupplyChainData, { reporter: 'Iran' }), 'bilateral-flows')?.state).toBe(
    'not_covered',
  );
});

test('a limit keeps the newest months of customs revenue', async () => {
  const { months } = (await callDemo(getSupplyChainData, { limit: 2 })).data['customs-revenue'];
  expect(months).toMatchObject([
    { calendarMonth: 7 },
    { recordDate: '2026-08-31', fiscalYear: 2026, monthlyAmountBillions: 26.5 },
  ]);
});
