import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type ProviderRequest } from '../../../core/dataset/dataset.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { requireTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { sum } from '../../../lib/collections.ts';
import { parseNumber, round } from '../../../lib/numbers.ts';
import { compareText } from '../../../lib/text/text.ts';
import { nextRelease } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, newest, parseIso, utcDay } from '../../../lib/time/time.ts';
import { cftcCot } from '../../../providers/cftc-cot.ts';

/** The futures-only reports, each with its contracts: the CFTC's code, the ticker and a name. */
const REPORTS = [
  {
    name: 'financial.json',
    resource: 'gpe5-46if',
    contracts: [
      ['13874A', 'ES', 'E-mini S&P 500'],
      ['209742', 'NQ', 'E-mini Nasdaq 100'],
      ['043602', 'ZN', '10-year Treasury note'],
      ['042601', 'ZT', '2-year Treasury note'],
      ['099741', 'EC', 'Euro'],
      ['097741', 'JY', 'Japanese yen'],
      ['1170E1', 'VX', 'VIX'],
    ],
  },
  {
    name: 'commodities.json',
    resource: '72hh-3qpy',
    contracts: [
      ['088691', 'GC', 'Gold'],
      ['084691', 'SI', 'Silver'],
      ['067651', 'CL', 'WTI crude oil'],
    ],
  },
] as const;
const CONTRACTS = REPORTS.flatMap(({ contracts }) => [...contracts]);

/** The CFTC's names for the long and the short side are irregular, down to a doubled underscore. */
const SIDES = {
  assetManager: [['asset_mgr_positions_long'], ['asset_mgr_positions_short']],
  leveragedFunds: [['lev_money_positions_long'], ['lev_money_positions_short']],
  dealer: [['dealer_positions_long_all'], ['dealer_positions_short_all']],
  smallTrader: [['nonrept_positions_long_all'], ['nonrept_positions_short_all']],
  managedMoney: [['m_money_positions_long_all'], ['m_money_positions_short_all']],
  producerSwap: [
    ['prod_merc_positions_long', 'swap_positions_long_all'],
    ['prod_merc_positions_short', 'swap__positions_short_all'],
  ],
} as const;
type Traders = keyof typeof SIDES;

const COUNTS = ['open_interest_all', ...Object.values(SIDES).flat(2)];
const Row = Type.Object({
  ...Object.fromEntries(COUNTS.map((name) => [name, Type.Optional(Type.String({ pattern: '^ *[0-9]+([.]0+)? *$' }))])),
  report_date_as_yyyy_mm_dd: Type.String({ pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}' }),
  cftc_contract_market_code: Type.String({ pattern: '^ *[0-9A-Z+]+ *$' }),
});
type Row = Static<typeof Row> & Readonly<Record<string, string | undefined>>;

const Count = Type.Optional(Type.Integer({ description: 'Contracts.' }));
const NetPct = Type.Optional(Type.Number({ description: 'Long less short, as % of long plus short.' }));
const Group = Type.Object({
  longPositions: Type.Integer(),
  shortPositions: Type.Integer(),
  netPct: NetPct,
  oiSharePct: Type.Optional(Type.Number({ description: "Its share of both sides' open interest." })),
  wowNetDelta: Type.Optional(Type.Integer({ description: 'Change of long less short in a week.' })),
});
export const POSITION_COUNTS = {
  assetManagerLong: Count,
  assetManagerShort: Count,
  leveragedFundsLong: Count,
  leveragedFundsShort: Count,
  dealerLong: Count,
  dealerShort: Count,
  smallTraderLong: Count,
  smallTraderShort: Count,
};
export const Positioning = Type.Object({
  name: Type.String(),
  code: Type.String(),
  reportDate: Type.String(),
  openInterest: Count,
  netPct: Type.Optional(
    Type.Number({ description: 'Of managed money in commodities, and of asset managers otherwise.' }),
  ),
  managedMoney: Type.Optional(Group),
  producerSwap: Type.Optional(Group),
  ...POSITION_COUNTS,
  smallTraderAvailable: Type.Boolean(),
});
export type Positioning = Static<typeof Positioning>;

const dateOf = (row: Row): string => row.report_date_as_yyyy_mm_dd.slice(0, 10);

function sidesOf(row: Row | undefined, traders: Traders): { long: number; short: number } | undefined {
  const total = (fields: readonly string[]): number =>
    sum(fields.map((field) => parseNumber(row?.[field]) ?? Number.NaN));
  const [long, short] = [total(SIDES[traders][0]), total(SIDES[traders][1])];
  return Number.isNaN(long + short) ? undefined : { long, short };
}

function groupOf(row: Row, weekBefore: Row | undefined, traders: Traders): Static<typeof Group> | undefined {
  const [now, before] = [sidesOf(row, traders), sidesOf(weekBefore, traders)];
  if (!now) return undefined;
  const { long, short } = now;
  const openInterest = parseNumber(row.open_interest_all);
  return {
    longPositions: long,
    shortPositions: short,
    netPct: long + short > 0 ? round(((long - short) / (long + short)) * 100, 2) : undefined,
    oiSharePct: openInterest ? round(((long + short) / (2 * openInterest)) * 100, 2) : undefined,
    wowNetDelta: before && long - short - (before.long - before.short),
  };
}

function positioningOf(code: string, name: string, row: Row, previous: Row | undefined): Positioning {
  // A holiday moves the report by a day.
  const isWeekBefore = previous && Date.parse(dateOf(row)) - Date.parse(dateOf(previous)) <= 8 * DAY;
  const group = (traders: Traders) => groupOf(row, isWeekBefore ? previous : undefined, traders);
  const counts = (['assetManager', 'leveragedFunds', 'dealer', 'smallTrader'] as const).flatMap((traders) => [
    [`${traders}Long`, sidesOf(row, traders)?.long],
    [`${traders}Short`, sidesOf(row, traders)?.short],
  ]);
  return {
    name,
    code,
    reportDate: dateOf(row),
    openInterest: parseNumber(row.open_interest_all),
    netPct: (group('managedMoney') ?? group('assetManager'))?.netPct,
    managedMoney: group('managedMoney'),
    producerSwap: group('producerSwap'),
    ...Object.fromEntries(counts),
    smallTraderAvailable: sidesOf(row, 'smallTrader') !== undefined,
  };
}

function requestFor({ name, resource, contracts }: (typeof REPORTS)[number]): ProviderRequest {
  const query = new URLSearchParams({
    $where: `cftc_contract_market_code in(${contracts.map(([code]) => `'${code}'`).join()})`,
    $order: 'report_date_as_yyyy_mm_dd DESC',
    $limit: String(contracts.length * 3),
  });
  return { name, url: `https://publicreporting.cftc.gov/resource/${resource}.json?${query}` };
}

export const traderPositions = defineSource({
  id: 'cftc-cot',
  covers: 'Positions in ten futures, without options.',
  provider: cftcCot,
  proof: { level: 'partial', note: "Both reports, of 2026, but without producers' and swap dealers' positions." },
  domain: 'economy',
  schema: Type.Array(Positioning),
  every: 6 * HOUR,
  maxFetchAge: 2 * DAY,
  // Tuesday's positions come out on Friday, or on Monday after a holiday.
  maxContentAge: nextRelease('week', 7),
  health: { minRows: 5, maxShrink: 0.3 },
  fetch: ({ download }) => Promise.all(REPORTS.map((report) => download(requestFor(report)))),
  parse(documents, { previous = [], rows }) {
    const reports = documents
      .flatMap((document) =>
        rows.read(document, readJson(document, RawRows), {
          from: Row,
          key: (row) => `${row.cftc_contract_market_code} ${dateOf(row)}`,
          read: (row): Row => row,
          datedBy: (row) => requireTime(document, dateOf(row)),
        }),
      )
      .sort((a, b) => compareText(dateOf(b), dateOf(a)));
    const fresh = CONTRACTS.flatMap(([contract, code, name]) => {
      const [latest, before] = reports.filter((row) => row.cftc_contract_market_code.trim() === contract);
      return latest ? [positioningOf(code, name, latest, before)] : [];
    });
    const observedAt = newest(fresh.map(({ reportDate }) => parseIso(reportDate)));
    const current = fresh.filter(({ reportDate }) => reportDate === utcDay(observedAt ?? 0));
    const behind = CONTRACTS.map(([, code]) => code).filter((code) => !current.some((row) => row.code === code));
    // An empty reply must meet the row floor, not be made up for.
    const known = fresh.length > 0 ? [...fresh, ...previous] : [];
    return {
      data: CONTRACTS.flatMap(([, code]) => known.find((row) => row.code === code) ?? []),
      observedAt,
      missing: behind.length > 0 ? `The newest report lacks ${behind.join(', ')}.` : undefined,
    };
  },
  countRows: (instruments) => instruments.length,
});
