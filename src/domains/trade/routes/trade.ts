import { Type } from '@sinclair/typebox';
import { defineRoute } from '../../../core/operation/operation.ts';
import { withoutNulls } from '../../../lib/collections.ts';
import { MOST_YEARS, TRADE_PUBLISHERS, WORLD } from '../datasets/flows/annual-trade.ts';
import { CustomsRevenue, customsLabel, customsRevenue } from '../datasets/flows/customs-revenue.ts';
import { ShippingStress, shippingStress, stressLabel } from '../datasets/flows/shipping-stress.ts';
import { BigMacPrices, bigMacIndex, bigMacPrices } from '../datasets/prices-and-debt/big-mac.ts';
import { FoodPriceTrend, foodPriceIndex, foodPriceTrend } from '../datasets/prices-and-debt/food-price-index.ts';
import { federalDebt, imfDebt, NationalDebt, nationalDebt } from '../datasets/prices-and-debt/national-debt.ts';
import {
  FlowFigures,
  flowLabels,
  m49Argument,
  noFlows,
  reporterArgument,
  TradeFlows,
  tradeFlows,
} from '../model/flows/trade-flows.ts';

export const getTradeFlows = defineRoute({
  path: '/api/trade/v1/get-trade-flows',
  access: 'key',
  description: "A country's yearly goods trade with the world, oldest first.",
  input: {
    reporting_country: reporterArgument,
    partner_country: m49Argument(WORLD, 'Only 000, the world, is covered.'),
    years: Type.Optional(
      Type.Integer({ description: 'Years back from the newest: 10 by default, at most 30.', minimum: 0 }),
    ),
  },
  output: Type.Object({
    ...TradeFlows.properties,
    flows: Type.Array(Type.Object({ ...flowLabels, ...Type.Partial(FlowFigures).properties })),
  }),
  whenUnavailable: noFlows('SEED_MISSING'),
  reads: TRADE_PUBLISHERS.map(({ source }) => source),
  run({ reporting_country, partner_country, years }, context) {
    if (partner_country !== WORLD) {
      context.notCovered(
        'partner_country',
        'Only trade with the world is covered. get_supply_chain_data has some bilateral flows.',
      );
      return noFlows('NOT_COVERED');
    }
    const answer = tradeFlows(reporting_country, Math.min(years || 10, MOST_YEARS), context);
    return { ...answer, flows: answer.flows.map(withoutNulls) };
  },
});

export const getCustomsRevenue = defineRoute({
  path: '/api/trade/v1/get-customs-revenue',
  access: 'key',
  description: 'Monthly US customs duties, oldest first.',
  input: {},
  output: CustomsRevenue,
  whenUnavailable: { months: [], upstreamUnavailable: true },
  reads: [customsRevenue],
  run: (_, context) => customsLabel(context, 0) ?? undefined,
});

export const getShippingStress = defineRoute({
  path: '/api/supply-chain/v1/get-shipping-stress',
  access: 'key',
  description: "A proxy for stress in shipping, from the day's change in carriers' share prices.",
  input: {},
  output: Type.Object({ ...ShippingStress.properties, upstreamUnavailable: Type.Boolean() }),
  whenUnavailable: { carriers: [], upstreamUnavailable: true },
  reads: [shippingStress],
  run(_, context) {
    const stress = stressLabel(context, 0);
    return stress ? { ...stress, upstreamUnavailable: stress.stressScore === undefined } : undefined;
  },
});

export const listBigMacPrices = defineRoute({
  path: '/api/economic/v1/list-bigmac-prices',
  access: 'key',
  description: "The Economist's newest survey of Big Mac prices, dearest first.",
  input: {},
  output: BigMacPrices,
  reads: [bigMacIndex],
  run: (_, context) => bigMacPrices(context, undefined, 0) ?? undefined,
});

export const getFaoFoodPriceIndex = defineRoute({
  path: '/api/economic/v1/get-fao-food-price-index',
  access: 'key',
  description: 'Two years of the FAO Food Price Index and its five groups, oldest first.',
  input: {},
  output: FoodPriceTrend,
  reads: [foodPriceIndex],
  run: (_, context) => foodPriceTrend(context) ?? undefined,
});

export const getNationalDebt = defineRoute({
  path: '/api/economic/v1/get-national-debt',
  access: 'premium',
  description: 'Government debt by country, the largest first.',
  input: {},
  output: Type.Object({ ...NationalDebt.properties, unavailable: Type.Boolean() }),
  whenUnavailable: { entries: [], unavailable: true },
  reads: [imfDebt, federalDebt],
  run(_, context) {
    const debt = nationalDebt(context, undefined, 0);
    return debt ? { ...debt, unavailable: false } : undefined;
  },
});
