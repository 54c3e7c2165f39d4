import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type ProviderRequest } from '../../../../core/dataset/dataset.ts';
import { gatherParts, inTurn } from '../../../../core/dataset/parts.ts';
import { readText } from '../../../../formats/documents.ts';
import { DAY, newest, utcYear } from '../../../../lib/time/time.ts';
import { newestValues, readWorldBank, worldBank, worldBankRequest } from '../../../../providers/world-bank.ts';

export const SERIES = {
  population: 'SP.POP.TOTL',
  waterStress: 'ER.H2O.FWST.ZS',
  netEnergyImports: 'EG.IMP.CONS.ZS',
  energyUsePerPerson: 'EG.USE.PCAP.KG.OE',
  gridLosses: 'EG.ELC.LOSS.ZS',
  totalDependency: 'SP.POP.DPND',
  oldAgeDependency: 'SP.POP.DPND.OL',
  workingAgePopulation: 'SP.POP.1564.TO',
  tertiaryEnrollment: 'SE.TER.ENRR',
  researchers: 'SP.POP.SCIE.RD.P6',
  internetUse: 'IT.NET.USER.ZS',
  mobileSubscriptions: 'IT.CEL.SETS.P2',
  fixedBroadband: 'IT.NET.BBND.P2',
  researchSpending: 'GB.XPD.RSDV.GD.ZS',
  electricityAccess: 'EG.ELC.ACCS.ZS',
  militarySpending: 'MS.MIL.XPND.CD',
  militaryShareOfGdp: 'MS.MIL.XPND.GD.ZS',
  armedForces: 'MS.MIL.TOTL.P1',
  armsExports: 'MS.MIL.XPRT.KD',
  armsImports: 'MS.MIL.MPRT.KD',
} as const;
export type SeriesName = keyof typeof SERIES;

export const PROJECTED_YEARS = 10;
/** More than any input may be old, so that a stale value is told from none. */
const YEARS_BACK = 10;
const CODES: readonly string[] = Object.values(SERIES);
/** These are compared by year. Of the others, the newest value is enough. */
const ALL_YEARS: readonly string[] = [SERIES.workingAgePopulation, SERIES.armsExports, SERIES.armsImports];

/** By country: year and value, newest first. */
const ByCountry = Type.Record(Type.String(), Type.Array(Type.Tuple([Type.Integer(), Type.Number()])));

function requestFor(code: string, now: number): ProviderRequest {
  if (code !== SERIES.workingAgePopulation) return worldBankRequest(code, YEARS_BACK);
  const year = utcYear(now);
  // Database 40 is Population Estimates and Projections.
  const query = `format=json&source=40&date=${year}:${year + PROJECTED_YEARS}&per_page=20000`;
  return { name: `${code}.json`, url: `https://api.worldbank.org/v2/country/all/indicator/${code}?${query}` };
}

export const developmentIndicators = defineSource({
  id: 'world-bank/scorecard',
  covers:
    '20 series, among them the projected working-age population. Name this source itself to `ingest` its files, because another takes population too.',
  provider: worldBank,
  proof: {
    level: 'partial',
    note: 'Replies of September 2025. Of our codes, they have only SP.POP.TOTL, and none is from the database of projections.',
  },
  domain: 'economy',
  schema: Type.Record(Type.String(), Type.Object({ updatedAt: Type.Optional(Type.Integer()), countries: ByCountry })),
  every: 7 * DAY,
  maxFetchAge: 70 * DAY,
  maxContentAge: 270 * DAY,
  health: { minRows: 1500, maxShrink: 0.2 },
  fetch: ({ tryDownload, now }) => inTurn(CODES, (code) => tryDownload(requestFor(code, now))),
  claims(document) {
    const text = readText(document);
    return CODES.some((code) => text.includes(`"${code}"`));
  },
  parse(documents, { previous, byHand, rows }) {
    const parts = gatherParts(documents, {
      wanted: CODES,
      previous,
      byHand,
      read(document) {
        const hasProjections = readText(document).includes(`"${SERIES.workingAgePopulation}"`);
        const { updatedAt, values } = readWorldBank(document, rows, { hasProjections });
        const code = values[0]?.indicator ?? '';
        if (!CODES.includes(code)) return undefined;
        const countries: Static<typeof ByCountry> = {};
        for (const { country, year, value } of ALL_YEARS.includes(code) ? values : newestValues(values)) {
          countries[country] = [...(countries[country] ?? []), [year, value]];
        }
        return [code, { updatedAt, countries }];
      },
    });
    return { ...parts, observedAt: newest(Object.values(parts.data).map(({ updatedAt }) => updatedAt)) };
  },
  // Countries are counted for each series, so that one run cannot empty several of them unnoticed.
  countRows: (series) => Object.values(series).flatMap(({ countries }) => Object.keys(countries)).length,
});
