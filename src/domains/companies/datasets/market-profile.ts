import { Type } from '@sinclair/typebox';
import { soleDocument } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { NotCovered } from '../../../core/errors.ts';
import { Maybe } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText, optionalText, webUrl } from '../../../lib/text/text.ts';
import { HOUR } from '../../../lib/time/time.ts';
import { finnhub, finnhubRequest } from '../../../providers/finnhub.ts';

const [Text, Figure] = [Maybe(Type.String()), Maybe(Type.Number())];
const Profile = Type.Object({
  ticker: Text,
  country: Text,
  currency: Text,
  exchange: Text,
  finnhubIndustry: Text,
  ipo: Text,
  logo: Text,
  weburl: Text,
  marketCapitalization: Figure,
});
const Quarter = Type.Object({
  period: Type.String({ minLength: 1 }),
  actual: Figure,
  estimate: Figure,
  surprise: Figure,
  surprisePercent: Figure,
  year: Figure,
  quarter: Figure,
});

const [Fact, Amount] = [Type.Optional(Type.String()), Type.Optional(Type.Number())];
export const Market = Type.Object({
  exchange: Fact,
  industry: Fact,
  marketCapMusd: Amount,
  ipoDate: Fact,
  logoUrl: Fact,
  country: Fact,
  currency: Fact,
});
export const EarningsSurprise = Type.Object({
  period: Type.String(),
  actualEps: Amount,
  estimateEps: Amount,
  surprise: Amount,
  surprisePercent: Amount,
  year: Amount,
  quarter: Amount,
});

export const marketProfile = defineLookup({
  id: 'finnhub/profile',
  covers:
    "A company's market profile. Only a US company that reports in dollars has `marketCapMusd`: Finnhub values others in a currency that it does not name.",
  provider: finnhub,
  proof: { level: 'none', note: 'Written from published replies.' },
  schema: Type.Object({ market: Market, website: Fact }),
  keepFor: 6 * HOUR,
  example: { symbol: 'DEMO' },
  inDemo: 'the ticker DEMO',
  fetch: async ({ symbol }, { download, keys }) => [
    await download(finnhubRequest(`${symbol}.json`, 'stock/profile2', { symbol }, keys)),
  ],
  parse(documents, { symbol }, { rows }) {
    const document = soleDocument(documents);
    const [profile] = rows.read(document, [readJson(document, Type.Object({}))], { from: Profile, read: (row) => row });
    if (!profile?.ticker) throw new NotCovered(`Finnhub has no profile of ${symbol}.`);
    const { country, currency, marketCapitalization: millions } = profile;
    const market = {
      exchange: optionalText(profile.exchange, 100),
      industry: optionalText(profile.finnhubIndustry, 100),
      // `currency` is that of the accounts. A foreign company's value may be in its home currency even where they are in dollars.
      marketCapMusd: country === 'US' && currency === 'USD' && millions ? round(millions, 1) : undefined,
      ipoDate: optionalText(profile.ipo, 100),
      logoUrl: webUrl(profile.logo),
      country: optionalText(country, 100),
      currency: optionalText(currency, 100),
    };
    return { data: { market, website: webUrl(profile.weburl) }, observedAt: undefined };
  },
  countRows: () => 1,
});

export const earningsSurprises = defineLookup({
  id: 'finnhub/surprises',
  covers: 'Earnings against estimates.',
  provider: finnhub,
  proof: { level: 'none', note: 'Written from published replies.' },
  schema: Type.Array(EarningsSurprise),
  keepFor: 6 * HOUR,
  example: { symbol: 'DEMO' },
  inDemo: 'the ticker DEMO',
  fetch: async ({ symbol }, { download, keys }) => [
    await download(finnhubRequest(`${symbol}.json`, 'stock/earnings', { symbol }, keys)),
  ],
  parse(documents, _, { rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, readJson(document, RawRows), {
      from: Quarter,
      key: ({ period }) => period,
      read: (row) => ({
        period: cleanText(row.period, 10),
        actualEps: row.actual ?? undefined,
        estimateEps: row.estimate ?? undefined,
        surprise: row.surprise ?? undefined,
        surprisePercent: row.surprisePercent ?? undefined,
        year: row.year ?? undefined,
        quarter: row.quarter ?? undefined,
      }),
    });
    return { data, observedAt: undefined };
  },
  countRows: (quarters) => quarters.length,
});
