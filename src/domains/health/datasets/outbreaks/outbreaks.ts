import { type Static, Type } from '@sinclair/typebox';
import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import { CountryArgument } from '../../../../core/operation/argument-types.ts';
import type { OperationContext } from '../../../../core/operation/operation.ts';
import { EpochMs } from '../../../../core/schema.ts';
import { containing } from '../../../../lib/text/text.ts';
import { Outbreak } from '../../model/outbreak.ts';
import { cdcNotices } from './cdc-notices.ts';
import { ecdcReports } from './ecdc-reports.ts';
import { whoOutbreaks } from './who-outbreaks.ts';

/** The newest first. Of ECDC's digests, only the latest. */
export const outbreaks = defineDerived({
  id: 'outbreaks',
  inputs: { who: whoOutbreaks, cdc: cdcNotices, ecdc: ecdcReports },
  derive: ({ who, cdc, ecdc }): Outbreak[] =>
    [...rowsOf(who), ...rowsOf(cdc), ...rowsOf(ecdc).slice(0, 1)]
      .map((row) => ({ ...row, countryCode: row.countryCodes.length === 1 ? row.countryCodes[0] : undefined }))
      .sort((a, b) => b.publishedAt - a.publishedAt),
});

export const outbreakArguments = {
  country: Type.Optional(CountryArgument()),
  disease: Type.Optional(Type.String({ description: 'Text in the title or summary.' })),
};

export const OutbreakReport = Type.Object({
  outbreaks: Type.Array(Outbreak),
  fetchedAt: EpochMs,
  alertLevelMethodologyVersion: Type.String(),
});

export function outbreakReport(
  { country, disease, limit }: { readonly country?: string; readonly disease?: string; readonly limit: number },
  context: OperationContext<typeof outbreaks>,
): Static<typeof OutbreakReport> | null {
  const reading = context.read(outbreaks);
  if (!reading.ok) return null;
  const mentions = containing(disease);
  const matching = reading.data
    .filter(
      ({ countryCodes, title, summary }) =>
        (!country || countryCodes.includes(country)) && [title, summary].some(mentions),
    )
    .map((row) => (country ? { ...row, countryCode: country } : row));
  return {
    outbreaks: context.take(outbreaks, matching, limit),
    fetchedAt: reading.fetchedAt,
    alertLevelMethodologyVersion: 'publisher-level-v1',
  };
}
