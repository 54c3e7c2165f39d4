import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readText, soleDocument } from '../../../core/document.ts';
import { round } from '../../../lib/numbers.ts';
import { DAY } from '../../../lib/time.ts';
import { newestValues, readWorldBank, worldBank, worldBankRequest } from '../../../providers/world-bank.ts';

/** It was PV.EST until the 2025 revision. */
const INDICATOR = 'GOV_WGI_PV.EST';
const GOVERNANCE_DATABASE = 3;

/** "Political stability and absence of violence" in the Worldwide Governance Indicators: about -2.5 to 2.5, by ISO-2 code. */
export const politicalStability = defineSource({
  id: 'world-bank/stability',
  provider: worldBank,
  domain: 'conflict',
  schema: Type.Record(
    Type.String(),
    Type.Object({ year: Type.Integer(), estimate: Type.Number({ minimum: -4, maximum: 4 }) }),
  ),
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  maxContentAge: 550 * DAY,
  health: { minRows: 150, maxShrink: 0.2 },

  async fetch({ download }) {
    const request = worldBankRequest(INDICATOR);
    return [await download({ ...request, url: `${request.url}&source=${GOVERNANCE_DATABASE}` })];
  },
  claims: (document) => readText(document).includes('PV.EST"'),

  parse(documents, { rows }) {
    const { updatedAt, values } = readWorldBank(soleDocument(documents), rows);
    const countries = newestValues(values).map(({ country, year, value }) => [
      country,
      { year, estimate: round(value, 2) },
    ]);
    return { data: Object.fromEntries(countries), observedAt: updatedAt };
  },

  countRows: (countries) => Object.keys(countries).length,
});
