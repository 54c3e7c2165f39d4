import type { Domain } from '../../core/catalogue.ts';
import { worldBankTrade, wtoTrade } from './flows/annual-trade.ts';
import { bilateralFlows } from './flows/bilateral-flows.ts';
import { comtradeFigures } from './flows/comtrade-figures.ts';
import { tradeReporters } from './flows/comtrade-reporters.ts';
import { customsRevenue } from './flows/customs-revenue.ts';
import { carrierCharts, shippingStress } from './flows/shipping-stress.ts';
import { bgsOutput } from './minerals/bgs-output.ts';
import { icmmMines } from './minerals/icmm-mines.ts';
import { majorMines } from './minerals/major-mines.ts';
import { mineralProduction } from './minerals/mineral-production.ts';
import { getCriticalMinerals } from './minerals/route.ts';
import { mineralEditions, usgsOutput } from './minerals/usgs-output.ts';
import { bigMacIndex } from './prices-and-debt/big-mac.ts';
import { foodPriceIndex } from './prices-and-debt/food-price-index.ts';
import { federalDebt, imfDebt } from './prices-and-debt/national-debt.ts';
import {
  getCustomsRevenue,
  getFaoFoodPriceIndex,
  getNationalDebt,
  getShippingStress,
  getTradeFlows,
  listBigMacPrices,
} from './routes.ts';
import { dutiesAndImports } from './tariffs/average-tariff.ts';
import { tariffIndex } from './tariffs/tariff-lines.ts';
import { tariffSchedule } from './tariffs/tariff-schedule.ts';
import { PORTALS } from './tenders/opportunities.ts';
import { getCommodityGeo } from './tools/get-commodity-geo.ts';
import { getMineralProduction } from './tools/get-mineral-production.ts';
import { getProcurementOpportunities } from './tools/get-procurement-opportunities.ts';
import { getSupplyChainData } from './tools/get-supply-chain-data.ts';
import { getTariffTrends } from './tools/get-tariff-trends.ts';
import { getWtoTradeFlows } from './tools/get-wto-trade-flows.ts';

export const trade: Domain = {
  name: 'trade',
  datasets: [
    worldBankTrade,
    wtoTrade,
    comtradeFigures,
    bilateralFlows,
    customsRevenue,
    carrierCharts,
    shippingStress,
    dutiesAndImports,
    tariffSchedule,
    tariffIndex,
    bigMacIndex,
    foodPriceIndex,
    imfDebt,
    federalDebt,
    usgsOutput,
    bgsOutput,
    mineralProduction,
    majorMines,
    icmmMines,
    ...PORTALS.flatMap(({ source, opportunities }) => [source, opportunities]),
  ],
  lists: [tradeReporters, mineralEditions],
  tools: [
    getSupplyChainData,
    getTariffTrends,
    getWtoTradeFlows,
    getProcurementOpportunities,
    getCommodityGeo,
    getMineralProduction,
  ],
  routes: [
    getTradeFlows,
    getCustomsRevenue,
    getShippingStress,
    listBigMacPrices,
    getFaoFoodPriceIndex,
    getNationalDebt,
    getCriticalMinerals,
  ],
};
