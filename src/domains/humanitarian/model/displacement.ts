import { type Static, Type } from '@sinclair/typebox';
import { CountryCode } from '../../../core/schema.ts';

const People = (description: string) => Type.Optional(Type.Integer({ minimum: 0, description }));

export const CountryDisplacement = Type.Object(
  {
    code: Type.String({ minLength: 1, description: 'ISO 3166-1 alpha-3.' }),
    countryCode: CountryCode,
    name: Type.String(),
    refugees: People('Refugees from this country.'),
    asylumSeekers: People('Asylum seekers from this country.'),
    othersInNeed: People('Other people from this country who need international protection.'),
    idps: People('People displaced inside it whom UNHCR protects or assists.'),
    totalDisplaced: People('refugees + asylumSeekers + othersInNeed + idps.'),
    stateless: People('Stateless people who live in it.'),
    hostRefugees: People('Refugees whom it hosts.'),
    hostAsylumSeekers: People('Asylum seekers whom it hosts.'),
    hostOthersInNeed: People('Other people in need of international protection whom it hosts.'),
    hostTotal: People('The sum of the three host figures.'),
  },
  { description: 'A count is absent where UNHCR has no figure, or a part of it is unreadable.' },
);
export type CountryDisplacement = Static<typeof CountryDisplacement>;

export const Flow = Type.Object({
  originCode: Type.String({ minLength: 1, description: 'ISO-3, or a code of UNHCR such as XXA for the stateless.' }),
  originName: Type.String(),
  asylumCode: Type.String({ minLength: 1 }),
  asylumName: Type.String(),
  refugees: Type.Integer({ description: 'Refugees of that origin who live in that country: a stock, not arrivals.' }),
});
export type Flow = Static<typeof Flow>;

export const DisplacementSummary = Type.Object({
  year: Type.Integer(),
  globalTotals: Type.Object({
    refugees: People("Under UNHCR's mandate, so without Palestine refugees under UNRWA's."),
    asylumSeekers: People('Awaiting a decision.'),
    othersInNeed: People('Other people in need of international protection.'),
    idps: People('Internally displaced people whom UNHCR protects or assists.'),
    stateless: People('Not part of total.'),
    total: People('refugees + asylumSeekers + othersInNeed + idps.'),
  }),
  countries: Type.Array(CountryDisplacement),
  topFlows: Type.Array(Flow),
});
export type DisplacementSummary = Static<typeof DisplacementSummary>;
