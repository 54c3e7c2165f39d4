import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { readText } from '../../../formats/documents.ts';
import { round } from '../../../lib/numbers.ts';
import { DAY } from '../../../lib/time/time.ts';
import { newestValues, readWorldBank, worldBank, worldBankRequest } from '../../../providers/world-bank.ts';

/** It was PV.EST until the 2025 revision. */
const INDICATOR = 'GOV_WGI_PV.EST';
const GOVERNANCE_DATABASE = 3;

const Stability = Type.Object({ year: Type.Integer(), estimate: Type.Number({ minimum: -4, maximum: 4 }) });

/** "Political stability and absence of violence" in the Worldwide Governance Indicators: about -2.5 to 2.5, by ISO-2 code. */
export const politicalStability = defineSource({
  id: 'world-bank/stability',
  covers: 'The estimate of political stability, for country risk.',
  provider: worldBank,
  proof: {
    level: 'partial',
    note: 'Its decoder has read other indicators, but no reply of the governance database. No recording has the code GOV_WGI_PV.EST.',
  },
  domain: 'conflict',
  schema: Type.Record(Type.String(), Stability),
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
    const document = soleDocument(documents);
    const { updatedAt, values } = readWorldBank(document, rows);
    const countries = rows.read(document, newestValues(values), {
      key: ({ country }) => country,
      read: ({ country, year, value }) => [country, { year, estimate: round(value, 2) }] as const,
      to: Type.Tuple([Type.String(), Stability]),
    });
    return { data: Object.fromEntries(countries), observedAt: updatedAt };
  },

  countRows: (countries) => Object.keys(countries).length,
});
