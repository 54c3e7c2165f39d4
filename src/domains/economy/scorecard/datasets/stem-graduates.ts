import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset.ts';
import { readJson, soleDocument, unreadable } from '../../../../core/document.ts';
import { Nullable } from '../../../../core/schema.ts';
import { countryCode } from '../../../../lib/countries.ts';
import { DAY, newest, utcYear } from '../../../../lib/time.ts';
import { unescoUis } from '../../../../providers/unesco-uis.ts';

export const STEM_INDICATOR = 'FOSGP.5T8.F500600700';
const YEARS_BACK = 10;

const Reply = Type.Object({
  records: Type.Array(
    Type.Object({
      indicatorId: Type.String(),
      geoUnit: Type.String(),
      year: Type.Integer(),
      value: Nullable(Type.Number()),
    }),
  ),
});

/** By country, the latest share of tertiary graduates who are in science, technology, engineering or mathematics. */
export const stemGraduates = defineSource({
  id: 'unesco-uis',
  provider: unescoUis,
  domain: 'economy',
  schema: Type.Record(Type.String(), Type.Object({ year: Type.Integer(), value: Type.Number() })),
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  maxContentAge: 4 * 365 * DAY,
  health: { minRows: 80, maxShrink: 0.2 },
  async fetch({ download, now }) {
    const query = `indicator=${STEM_INDICATOR}&geoUnitType=NATIONAL&start=${utcYear(now) - YEARS_BACK}`;
    return [
      await download({
        name: 'stem-graduates.json',
        url: `https://api.uis.unesco.org/api/public/data/indicators?${query}`,
      }),
    ];
  },
  parse(documents) {
    const document = soleDocument(documents);
    const shares = readJson(document, Reply)
      .records.sort((a, b) => a.year - b.year)
      .flatMap(({ indicatorId, geoUnit, year, value }) => {
        const country = countryCode(geoUnit);
        return indicatorId === STEM_INDICATOR && country && value !== null ? [[country, { year, value }] as const] : [];
      });
    if (shares.length === 0) throw unreadable(document, `it has no values of ${STEM_INDICATOR}.`);
    return { data: Object.fromEntries(shares), observedAt: newest(shares.map(([, { year }]) => Date.UTC(year, 0))) };
  },
  countRows: (shares) => Object.keys(shares).length,
});
