import { type Static, Type } from '@sinclair/typebox';
import type { OperationContext } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { sum } from '../../../lib/collections.ts';
import { round } from '../../../lib/numbers.ts';
import { latestPeriod } from '../../../lib/time/periods.ts';
import { toIso } from '../../../lib/time/time.ts';
import type { Charts } from '../datasets/yahoo-charts.ts';
import { dating, datingOf } from './quote-rows.ts';
import { symbols } from './symbols.ts';

/** The share of a day's turnover that the estimate takes for new money. */
const FLOW_SHARE = 0.1;

const Direction = Choice(['inflow', 'outflow', 'neutral']);
const EtfRow = Type.Object({
  ticker: Type.String(),
  issuer: Type.Optional(Type.String()),
  price: Type.Number(),
  priceChange: Type.Number({ description: '%.' }),
  volume: Type.Integer(),
  avgVolume: Type.Optional(Type.Integer()),
  volumeRatio: Type.Optional(Type.Number()),
  direction: Direction,
  estFlow: Type.Integer({ description: 'An estimate in dollars, not a reported flow.' }),
  ...dating,
});
type EtfRow = Static<typeof EtfRow>;

export const EtfFlows = Type.Object({
  etfs: Type.Array(EtfRow),
  summary: Type.Object({
    etfCount: Type.Integer(),
    inflowCount: Type.Integer(),
    outflowCount: Type.Integer(),
    totalVolume: Type.Integer(),
    totalEstFlow: Type.Integer(),
    netDirection: Type.Optional(Choice(['NET INFLOW', 'NET OUTFLOW', 'NEUTRAL'])),
  }),
  method: Type.String(),
  timestamp: Type.String(),
});

/** Flows are added up, so each must be in dollars and of the latest session. */
export function etfRows(charts: Charts, context: OperationContext): EtfRow[] {
  const funds = context.list(symbols).flatMap(({ symbol, name, ...listing }) => {
    const chart = listing.class === 'etf' && charts[symbol];
    return chart ? [{ ...chart, ticker: symbol, issuer: name, session: chart.closes.at(-1)?.date ?? '' }] : [];
  });
  const inDollars = funds.filter(({ currency = 'USD' }) => currency === 'USD');
  const latest = latestPeriod(inDollars.map(({ session }) => session));
  const rows = inDollars.flatMap(
    ({ ticker, issuer, session, price, changePct, volume, avgVolume, quotedAt, unconfirmed }): EtfRow | [] => {
      if (unconfirmed || session !== latest || volume === undefined || changePct === undefined) return [];
      const sign = Math.sign(changePct);
      return {
        ticker,
        issuer,
        price,
        priceChange: changePct,
        volume: round(volume),
        avgVolume,
        volumeRatio: avgVolume ? round(volume / avgVolume, 2) : undefined,
        direction: (['outflow', 'neutral', 'inflow'] as const)[sign + 1] ?? 'neutral',
        estFlow: round(sign * volume * price * FLOW_SHARE),
        ...datingOf(toIso(quotedAt), context.now),
      };
    },
  );
  const leftOut = funds.map(({ ticker }) => ticker).filter((ticker) => !rows.some((row) => row.ticker === ticker));
  if (leftOut.length > 0) {
    context.notCovered(
      'etf-flows',
      `Left out for lack of the latest session's volume, change or price in dollars: ${leftOut.join(', ')}.`,
    );
  }
  return rows;
}

export function etfFlowsOf(etfs: EtfRow[], fetchedAt: number): Static<typeof EtfFlows> {
  const totalEstFlow = sum(etfs.map(({ estFlow }) => estFlow));
  return {
    etfs,
    summary: {
      etfCount: etfs.length,
      inflowCount: etfs.filter(({ direction }) => direction === 'inflow').length,
      outflowCount: etfs.filter(({ direction }) => direction === 'outflow').length,
      totalVolume: sum(etfs.map(({ volume }) => volume)),
      totalEstFlow,
      netDirection:
        etfs.length > 0 ? (['NET OUTFLOW', 'NEUTRAL', 'NET INFLOW'] as const)[Math.sign(totalEstFlow) + 1] : undefined,
    },
    method: "Estimated: a tenth of the day's turnover, signed by the move in price.",
    timestamp: toIso(fetchedAt),
  };
}
