import { type Static, Type } from '@sinclair/typebox';
import type { RecordDraft, Severity } from '../../../core/dataset/record.ts';
import { Choice, CountryCode, EpochMs } from '../../../core/schema.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/geo/countries.ts';
import { countriesIn } from '../../../lib/headlines/countries.ts';

export const Outbreak = Type.Object({
  id: Type.String({ minLength: 1 }),
  title: Type.String(),
  disease: Type.Optional(Type.String({ description: 'Absent for a digest of many.' })),
  location: Type.Optional(Type.String()),
  countryCode: Type.Optional({ ...CountryCode, description: 'The only country, or the one asked for.' }),
  countryCodes: Type.Array(CountryCode),
  alertLevel: Choice(['watch', 'warning', 'alert'], { description: "From CDC's level; fixed for WHO and ECDC." }),
  summary: Type.String(),
  publishedAt: EpochMs,
  sourceName: Type.String(),
  sourceUrl: Type.Optional(Type.String()),
});
export type Outbreak = Static<typeof Outbreak>;

/** The countries in a list of places. There, unlike in a headline, "Georgia" is the country, and names may be formal. */
export function countriesAmong(places: string): string[] {
  const wholeNames = places.split(/,| and /).flatMap((part) => countryCode(part) ?? []);
  return distinct([...countriesIn(places), ...wholeNames]);
}

const RECORD_SEVERITIES: Readonly<Record<Outbreak['alertLevel'], Severity>> = {
  watch: 'low',
  warning: 'medium',
  alert: 'high',
};

export function outbreakRecords(outbreaks: readonly Outbreak[]): RecordDraft[] {
  return outbreaks.map(({ id, title, summary, sourceUrl, publishedAt, countryCodes, alertLevel }) => ({
    key: id,
    category: 'outbreak',
    title,
    summary,
    url: sourceUrl,
    occurredAt: publishedAt,
    countries: countryCodes,
    severity: RECORD_SEVERITIES[alertLevel],
  }));
}
