import { Type } from '@sinclair/typebox';
import { median } from 'simple-statistics';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../core/dataset/document.ts';
import { inTurn } from '../../../core/dataset/parts.ts';
import { RawRows, RowReader } from '../../../core/dataset/rows.ts';
import { ProviderError } from '../../../core/errors.ts';
import { requireDay } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { streamTableRows } from '../../../formats/table.ts';
import { ifAny } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { parseNumber, round } from '../../../lib/numbers.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';
import { latestPeriod, periodBefore, periodStart } from '../../../lib/time/periods.ts';
import { DAY, MINUTE, newest, utcDay, utcYear } from '../../../lib/time/time.ts';
import { wfpFoodPrices } from '../../../providers/wfp-food-prices.ts';
import { Basket, type Item, MONTHS_COMPARED, ratiosOf } from '../model/basket.ts';

/** A year to compare with, for a country that reports four months late. */
const LOOK_BACK = 490 * DAY;
const COLUMNS = [
  'date',
  'market_id',
  'category',
  'commodity',
  'commodity_id',
  'unit',
  'priceflag',
  'pricetype',
  'currency',
  'price',
] as const;
const Package = Type.Object({ result: Type.Object({ resources: RawRows }) });
const Resource = Type.Object({ url: Type.String() });

interface Product extends Pick<Item, 'id' | 'title' | 'category' | 'currency'> {
  /** Each market's place in the lists of prices. */
  readonly markets: Map<number | string, number>;
  /** By month, with a gap where a market has none. A map for each market would take several times the memory. */
  readonly prices: Map<string, number[]>;
}
/** By country, then by product. */
type Survey = Map<string, Map<string, Product>>;

async function addPrices(survey: Survey, document: Document, rows: RowReader, thisMonth: string): Promise<void> {
  // A file of one country has no column for it.
  const ownCountry = /prices_([a-z]{3})\b/i.exec(document.name)?.[1];
  const months = new Map<string, string>();
  const monthOf = (date: string): string => requireDay(document, date).slice(0, 7);
  const columns = ownCountry ? COLUMNS : [...COLUMNS, 'countryiso3' as const];
  const read = (row: Record<(typeof columns)[number], string>): undefined => {
    const price = parseNumber(row.price);
    const isFoodAtRetail = /^retail$/i.test(row.pricetype) && !/^non-food$/i.test(row.category);
    if (!isFoodAtRetail || /forecast/i.test(row.priceflag) || row.price === '') return;
    if (price === undefined) throw unreadable(document, `${quote(row.price)} is not a price.`);
    const month = months.getOrInsertComputed(row.date, monthOf);
    if (month > thisMonth) throw new Error(`it is dated ${month}, in the future`);
    const country = ownCountry ?? row.countryiso3;
    if (!country || !row.market_id || !row.commodity_id || !row.commodity || !row.unit || !row.currency) {
      throw new Error('it lacks its country, market, food, unit or currency');
    }
    if (price <= 0) return;
    const product = survey
      .getOrInsertComputed(country, () => new Map())
      .getOrInsertComputed(`${row.commodity_id}-${row.unit}-${row.currency}`, (id) => ({
        id: id.toLowerCase().replace(/[^\w.]+/g, '-'),
        title: cleanText(`${row.commodity}, ${row.unit}`, 100),
        category: cleanText(row.category.toLowerCase(), 60),
        currency: cleanText(row.currency, 3),
        markets: new Map(),
        prices: new Map(),
      }));
    // As a number, the key does not keep its slice of the file in memory.
    const place = product.markets.getOrInsert(parseNumber(row.market_id) ?? row.market_id, product.markets.size);
    product.prices.getOrInsertComputed(month, () => [])[place] = price;
  };
  await streamTableRows(document, rows, { columns, read });
}

function basketOf(products: readonly Product[]): Basket {
  const lastMonths = products.map(({ prices }) => latestPeriod([...prices.keys()]));
  const month = latestPeriod(lastMonths);
  const items = products.flatMap(({ markets, prices: byMonth, ...about }) => {
    const outlets = [...markets.values()].map((place) => ({ get: (period: string) => byMonth.get(period)?.[place] }));
    const price = ifAny(
      outlets.flatMap((prices) => prices.get(month) ?? []),
      median,
    );
    return price === undefined ? [] : [{ ...about, price: round(price, 4), ratios: ratiosOf(outlets, month) }];
  });
  const yearAgo = periodBefore(month, MONTHS_COMPARED) ?? '';
  return { month, items, knownItems: lastMonths.filter((last) => last >= yearAgo).length };
}

export const foodPrices = defineSource({
  id: 'wfp-food-prices',
  covers:
    "Monthly retail prices of foods in local markets. A run downloads two or three yearly files of up to about 60 MB. `ingest` also takes one country's file under its published name (`wfp_food_prices_ken.csv`).",
  provider: wfpFoodPrices,
  proof: {
    level: 'partial',
    note: "Yearly and country files to 2024, as the publisher's own job writes them (OCHA-DAP/hdx-scraper-wfp-foodprices); not the list of files.",
  },
  domain: 'economy',
  schema: Type.Record(Type.String(), Basket),
  isLarge: true,
  every: 7 * DAY,
  maxFetchAge: 21 * DAY,
  maxContentAge: 110 * DAY,
  health: { minRows: 40, minRowsByHand: 1, maxShrink: 0.3 },
  async fetch({ download, now }) {
    const url = 'https://data.humdata.org/api/3/action/package_show?id=global-wfp-food-prices';
    const index = await download({ name: 'package.json', url });
    const resources = new RowReader(now).read(index, readJson(index, Package).result.resources, {
      from: Resource,
      read: (resource) => resource,
    });
    const files = resources.flatMap((resource) => {
      const [name, year] = /wfp_food_prices_global_(\d{4})\.csv$/.exec(resource.url) ?? [];
      const isWanted = name && Number(year) >= utcYear(now - LOOK_BACK);
      // A year is about 60 MB.
      return isWanted ? [{ name, url: resource.url, maxBytes: 128 * 1024 * 1024, timeoutMs: 10 * MINUTE }] : [];
    });
    if (files.length === 0) throw new ProviderError('package.json: it lists no file of recent prices.');
    return inTurn(files, download);
  },
  async parse(documents, { now, previous, byHand, rows }) {
    const survey: Survey = new Map();
    for (const document of documents) await addPrices(survey, document, rows, utcDay(now).slice(0, 7));
    const baskets = [...survey].flatMap(([iso3, products]) => {
      const country = countryCode(iso3);
      return country ? [[country, basketOf([...products.values()])] as const] : [];
    });
    if (baskets.length === 0) throw new ProviderError('There are no retail food prices of a known country.');
    // The operator may bring one country at a time.
    const data = { ...(byHand && previous), ...Object.fromEntries(baskets) };
    return { data, observedAt: newest(Object.values(data).map(({ month }) => periodStart(month))) };
  },
  countRows: (baskets) => Object.keys(baskets).length,
});
