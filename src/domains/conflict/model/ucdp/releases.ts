import { type Static, Type } from '@sinclair/typebox';
import type { ProviderRequest } from '../../../../core/dataset/dataset.ts';
import { Choice } from '../../../../core/schema.ts';
import { distinct } from '../../../../lib/collections.ts';

export const DOWNLOADS = 'https://ucdp.uu.se/downloads/';
const FIRST_MONTH = '1989-01';

/** From the least to the most reviewed. `unnamed` is a file whose name gives no version. */
const KINDS = ['unnamed', 'monthly', 'cumulative', 'annual'] as const;

export const Month = Type.String({ pattern: '^[0-9]{4}-(0[1-9]|1[0-2])$' });

export const Release = Type.Object({ version: Type.String(), kind: Choice(KINDS), from: Month, to: Month });
export type Release = Static<typeof Release>;

const monthOf = (year: string | number, month: string): string => `20${year}-${month.padStart(2, '0')}`;

export function addMonths(month: string, months: number): string {
  return Temporal.PlainYearMonth.from(month).add({ months }).toString();
}

export function monthsBetween(from: string, to: string): string[] {
  const months: string[] = [];
  for (let month = from; month <= to; month = addMonths(month, 1)) months.push(month);
  return months;
}

/** From a name such as ged261-csv.zip, GEDEvent_v26_1.csv, GEDEvent_v26_0_10.csv or GEDEvent_v26_01_26_09.csv. */
export function releaseNamed(name: string): Release | undefined {
  const cumulative = /v(\d\d)_(\d\d)_(\d\d)_(\d\d)/i.exec(name);
  if (cumulative) {
    const [, year = '', month = '', toYear = '', toMonth = ''] = cumulative;
    const version = cumulative.slice(1).join('.');
    return { version, kind: 'cumulative', from: monthOf(year, month), to: monthOf(toYear, toMonth) };
  }
  const [, year, month] = /v(\d\d)_0_(1[0-2]|[1-9])(?!\d)/i.exec(name) ?? [];
  if (year && month) {
    return { version: `${year}.0.${month}`, kind: 'monthly', from: monthOf(year, month), to: monthOf(year, month) };
  }
  const [, edition, revision] = /ged(?:event_v)?([1-9]\d)_?([1-9])(?!\d)/i.exec(name) ?? [];
  if (!edition) return undefined;
  return { version: `${edition}.${revision}`, kind: 'annual', from: FIRST_MONTH, to: `${1999 + Number(edition)}-12` };
}

export const spans = ({ from, to }: Release, month: string): boolean => from <= month && month <= to;

function isBetter(a: Release, b: Release): boolean {
  const lead = KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);
  return lead > 0 || (lead === 0 && a.kind !== 'monthly' && a.version > b.version);
}

/** A release speaks for a month until a more reviewed one covers that month. */
export function stands(release: Release, month: string, all: readonly Release[]): boolean {
  return !all.some((other) => spans(other, month) && isBetter(other, release));
}

export function standingReleases<R extends Release>(all: readonly R[]): R[] {
  return all.filter((release) => stands(release, release.from, all) || stands(release, release.to, all));
}

const monthlyName = (month: string): string => `GEDEvent_v${month.slice(2, 4)}_0_${Number(month.slice(5))}.csv`;

function requestFor(name: string): ProviderRequest {
  return name.endsWith('.zip')
    ? { name, url: `${DOWNLOADS}ged/${name}`, maxBytes: 128 * 1024 * 1024, timeoutMs: 480_000 }
    : { name, url: `${DOWNLOADS}candidateged/${name}` };
}

/**
 * The newest monthly file, and whatever else is lacking. The page links to few monthly files, but the earlier ones stay
 * where they were. Undefined if it links to none.
 */
export function filesToFetch(
  page: string,
  held: readonly Release[],
): { newest: ProviderRequest; lacking: ProviderRequest[] } | undefined {
  const named = (names: readonly string[]) =>
    names.flatMap((name) => distinct([releaseNamed(name)]).map((release) => ({ ...release, name })));
  const listed = named(distinct(page.match(/ged\d{3}-csv\.zip|GEDEvent_v\d\d_(0_\d\d?|\d\d_\d\d_\d\d)\.csv/g) ?? []));
  const lastOf = (kind: Release['kind']): string | undefined =>
    listed
      .flatMap((release) => (release.kind === kind ? release.to : []))
      .sort()
      .at(-1);
  const last = lastOf('monthly');
  if (!last) return undefined;
  const monthly = named(monthsBetween(addMonths(lastOf('annual') ?? addMonths(last, -12), 1), last).map(monthlyName));
  const lacking = standingReleases([...listed, ...monthly]).filter(
    ({ version, name }) => name !== monthlyName(last) && !held.some((release) => release.version === version),
  );
  return { newest: requestFor(monthlyName(last)), lacking: distinct(lacking.map(({ name }) => name)).map(requestFor) };
}
