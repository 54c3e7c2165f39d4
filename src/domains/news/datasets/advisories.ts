import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../core/dataset/dataset.ts';
import type { Provider } from '../../../core/dataset/provider.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { CountryCode } from '../../../core/schema.ts';
import { compareText } from '../../../lib/text/text.ts';
import { ADVISORY_LEVELS, Advice, type AdvisoryLevel } from '../model/advisory.ts';
import { ukAdvisories } from './uk-advisories.ts';
import { usAdvisories } from './us-advisories.ts';

export const Advisory = Type.Object({
  ...Type.Omit(Advice, ['id', 'countries']).properties,
  country: Type.Optional(CountryCode),
  source: Type.String(),
  sourceCountry: Type.Optional(CountryCode),
});
export type Advisory = Static<typeof Advisory>;

function oneForEachCountry(advice: readonly Advice[], { name, originCountry }: Provider): Advisory[] {
  return advice.flatMap(({ id: _, countries, ...rest }) =>
    (countries.length > 0 ? countries : [undefined]).map((country) => ({
      ...rest,
      country,
      source: name,
      sourceCountry: originCountry ?? undefined,
    })),
  );
}

/** The most severe level that any government gives each country. A country without advice is absent, not `normal`. */
export function levelsByCountry(rows: readonly Advisory[]): Record<string, AdvisoryLevel> {
  const mildestFirst = rows.toSorted((a, b) => ADVISORY_LEVELS.indexOf(a.level) - ADVISORY_LEVELS.indexOf(b.level));
  return Object.fromEntries(mildestFirst.flatMap(({ country, level }) => (country ? [[country, level]] : [])));
}

/** The travel advice in force, most recently revised first. */
export const advisories = defineDerived({
  id: 'advisories',
  inputs: { us: usAdvisories, uk: ukAdvisories },
  derive: ({ us, uk }): Advisory[] =>
    [
      ...oneForEachCountry(rowsOf(us), usAdvisories.provider),
      ...oneForEachCountry(rowsOf(uk), ukAdvisories.provider),
    ].sort((a, b) => compareText(b.pubDate, a.pubDate)),
});
