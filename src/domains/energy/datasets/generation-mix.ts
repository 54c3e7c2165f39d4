import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { soleDocument } from '../../../core/document.ts';
import { numberIn } from '../../../core/number-cells.ts';
import { Nullable } from '../../../core/schema.ts';
import { forEachRow } from '../../../core/table.ts';
import { countryCode } from '../../../lib/countries.ts';
import { periodStart } from '../../../lib/periods.ts';
import { compareText } from '../../../lib/text.ts';
import { DAY, MINUTE, newest } from '../../../lib/time.ts';
import { ember } from '../../../providers/ember.ts';
import { daysOf } from '../date-order.ts';
import { holdsPrices } from './ember-prices.ts';

const FILE = 'release_generation_monthly_global.csv';
const [AREA, SOURCE, TWH, SHARE] = [
  'ISO 3 code',
  'Electricity source',
  'Generation (TWh)',
  'Share of generation (%)',
] as const;

const Share = Nullable(Type.Number(), { description: '% of generation.' });
export const GenerationMix = Type.Object({
  dataMonth: Type.String(),
  fossilShare: Share,
  renewShare: Share,
  nuclearShare: Share,
  coalShare: Share,
  gasShare: Share,
  demandTwh: Nullable(Type.Number()),
});
type Figures = Omit<Static<typeof GenerationMix>, 'dataMonth'>;

const UNKNOWN: Figures = {
  fossilShare: null,
  renewShare: null,
  nuclearShare: null,
  coalShare: null,
  gasShare: null,
  demandTwh: null,
};
const FIELDS = new Map<string, keyof Figures>([
  ['fossil', 'fossilShare'],
  ['renewables', 'renewShare'],
  ['nuclear', 'nuclearShare'],
  ['coal', 'coalShare'],
  ['gas', 'gasShare'],
  ['demand', 'demandTwh'],
]);

/** By country, the latest month that has a fossil or a renewable share. */
export const generationMix = defineSource({
  id: 'ember/generation',
  provider: ember,
  domain: 'energy',
  schema: Type.Record(Type.String(), GenerationMix),
  isLarge: true,
  every: DAY,
  maxFetchAge: 3 * DAY,
  // A month is dated by its first day, and comes up to four months late.
  maxContentAge: 160 * DAY,
  health: { minRows: 50, maxShrink: 0.2 },
  async fetch({ download }) {
    const url = `https://files.ember-energy.org/public-downloads/generation/outputs/${FILE}`;
    return [await download({ name: FILE, url, maxBytes: 96 * 1024 * 1024, timeoutMs: 5 * MINUTE })];
  },
  claims: (document) => !holdsPrices(document),
  parse(documents) {
    const document = soleDocument(documents);
    const areas = new Map<string, Map<string, Figures>>();
    forEachRow(document, [AREA, 'Date', SOURCE, TWH, SHARE], (row) => {
      const field = FIELDS.get(row[SOURCE].toLowerCase());
      if (!field) return;
      const months = areas.getOrInsertComputed(row[AREA], () => new Map());
      const figures = months.getOrInsertComputed(row.Date, () => ({ ...UNKNOWN }));
      figures[field] = numberIn(document, row[field === 'demandTwh' ? TWH : SHARE]) ?? null;
    });
    const days = daysOf(
      document,
      areas.values().flatMap((months) => months.keys()),
    );
    const mixes = [...areas].flatMap(([area, months]) => {
      const [latest] = [...months]
        .filter(([, { fossilShare, renewShare }]) => fossilShare !== null || renewShare !== null)
        .map(([date, figures]) => ({ dataMonth: days.get(date)?.slice(0, 7) ?? '', ...figures }))
        .sort((a, b) => compareText(b.dataMonth, a.dataMonth));
      const country = countryCode(area);
      return country && latest ? [[country, latest] as const] : [];
    });
    return {
      data: Object.fromEntries(mixes),
      observedAt: newest(mixes.map(([, { dataMonth }]) => periodStart(dataMonth))),
    };
  },
  countRows: (mixes) => Object.keys(mixes).length,
});
