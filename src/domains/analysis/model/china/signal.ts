import { type Static, Type } from '@sinclair/typebox';
import type { Reading } from '../../../../core/dataset/reading.ts';
import { Choice, Nullable } from '../../../../core/schema.ts';
import { toIso } from '../../../../lib/time/time.ts';

const MOST_ITEMS = 4;

const GROUP_IDS = [
  'macro',
  'policy-enforcement',
  'cross-strait-activity',
  'corporate-disclosures',
  'corridor-conditions',
  'activity-nowcast',
] as const;
type GroupId = (typeof GROUP_IDS)[number];

const PublisherType = Choice([
  'official_government',
  'state_controlled_media',
  'independent_observation',
  'independent_media',
  'wire_service',
  'derived_output',
  'unknown',
]);

const Claim = Type.Object({
  status: Choice(['known', 'unknown', 'not_applicable']),
  value: Type.Optional(Type.Unknown()),
  reason: Type.Optional(Type.String()),
});
type Claim = Static<typeof Claim>;

const Time = Nullable(Type.String());
const Item = Type.Object({
  id: Type.String(),
  lineageId: Type.String({ description: 'The same for each version of one series or story.' }),
  label: Type.String(),
  summary: Type.String(),
  sourceName: Type.String(),
  sourceUrl: Nullable(Type.String()),
  publisherType: PublisherType,
  observedAt: Time,
  publishedAt: Time,
  effectiveAt: Time,
  retrievedAt: Time,
  stale: Type.Boolean(),
  metadata: Type.Record(Type.String(), Type.Unknown()),
  provenance: Type.Object({
    contractVersion: Type.String(),
    signalId: Type.String(),
    familyId: Type.String(),
    claims: Type.Record(Type.String(), Claim),
  }),
});
type Item = Static<typeof Item>;

const Gap = Type.Object({ family: Type.String(), reason: Type.String() });
export type Gap = Static<typeof Gap>;

export const Group = Type.Object({
  id: Choice(GROUP_IDS),
  state: Choice(['available', 'partial', 'stale', 'unavailable']),
  reason: Nullable(Type.String()),
  items: Type.Array(Item, { maxItems: MOST_ITEMS }),
  metadata: Type.Object({
    totalValidItems: Type.Integer(),
    omittedItemCount: Type.Integer(),
    unavailableCause: Type.Optional(Choice(['insufficient_data', 'upstream_unavailable'])),
    missingInputFamilies: Type.Array(Type.String()),
    missingInputs: Type.Array(Gap),
  }),
});
export type Group = Static<typeof Group>;

/** What we know of one item. Times are epoch ms. */
export interface Observation {
  readonly key: string;
  readonly label: string;
  readonly summary: string;
  readonly sourceName: string;
  readonly sourceUrl?: string;
  readonly publisherType: Item['publisherType'];
  readonly observedAt?: number;
  readonly publishedAt?: number;
  readonly retrievedAt: number;
  readonly stale: boolean;
  /** How we computed or chose it. */
  readonly derivation?: string;
  readonly headline?: { readonly language: string | undefined; readonly publishers: readonly string[] };
  readonly values?: Readonly<Record<string, unknown>>;
}

const known = (value: unknown, reason = 'The source does not say.'): Claim =>
  value === undefined || value === null ? { status: 'unknown', reason } : { status: 'known', value };
const notApplicable = (reason: string): Claim => ({ status: 'not_applicable', reason });
const isoOrNull = (time: number | undefined): string | null => (time === undefined ? null : toIso(time));

function claimsOf(observation: Observation): Record<string, Claim> {
  const { key, sourceName, publisherType, sourceUrl, headline, stale, derivation } = observation;
  const figure = notApplicable('It is a figure.');
  const freshness = stale ? known(undefined, 'The fetch or the content is old: see dataStatus.') : known('fresh');
  return {
    publisher: known({ name: sourceName, type: publisherType }),
    source_url: known(sourceUrl, 'It has no page of its own.'),
    original_reference: known(key),
    original_language: headline ? known(headline.language) : figure,
    translation: notApplicable('Nothing is translated.'),
    observation_time: known(isoOrNull(observation.observedAt)),
    effective_time: headline ? known(undefined) : figure,
    publication_time: known(isoOrNull(observation.publishedAt)),
    retrieval_time: known(toIso(observation.retrievedAt)),
    revision: known(undefined),
    supersession: known(undefined),
    extraction_confidence: notApplicable('It is read from a structured field.'),
    classification_confidence: headline ? known(undefined, 'The keyword rule has not been measured.') : figure,
    corroboration: known(headline?.publishers, 'There is one source.'),
    transport_freshness: freshness,
    content_freshness: freshness,
    derivation: derivation ? known(derivation) : notApplicable('It is as published.'),
  };
}

function toItem(familyId: GroupId, observation: Observation): Item {
  const { key, label, summary, sourceName, sourceUrl, publisherType, observedAt, publishedAt, stale } = observation;
  const lineageId = `${familyId}:${key}`;
  const id = `${lineageId}:${observedAt ?? publishedAt ?? observation.retrievedAt}`;
  return {
    id,
    lineageId,
    label,
    summary,
    sourceName,
    sourceUrl: sourceUrl ?? null,
    publisherType,
    observedAt: isoOrNull(observedAt),
    publishedAt: isoOrNull(publishedAt),
    effectiveAt: null,
    retrievedAt: toIso(observation.retrievedAt),
    stale,
    metadata: { ...observation.values, corroboration: observation.headline?.publishers },
    provenance: {
      contractVersion: 'decision-signal-provenance/v1',
      signalId: id,
      familyId,
      claims: claimsOf(observation),
    },
  };
}

export function unreadGap(family: string, name: string, reading: Reading<unknown>): Gap[] {
  return reading.ok ? [] : [{ family, reason: `${name}: ${reading.state.replace('_', ' ')}.` }];
}

function stateOf(observations: readonly Observation[], gaps: readonly Gap[]): Group['state'] {
  if (observations.length === 0) return 'unavailable';
  if (observations.every(({ stale }) => stale)) return 'stale';
  return gaps.length > 0 || observations.some(({ stale }) => stale) ? 'partial' : 'available';
}

/** `observations` is undefined where nothing could be read. No group is ever called quiet: each lacks its first-hand source. */
export function groupOf(id: GroupId, observations: readonly Observation[] | undefined, gaps: readonly Gap[]): Group {
  const all = observations ?? [];
  const cause = observations ? 'insufficient_data' : 'upstream_unavailable';
  return {
    id,
    state: stateOf(all, gaps),
    reason: gaps.map(({ reason }) => reason).join(' ') || null,
    items: all.slice(0, MOST_ITEMS).map((observation) => toItem(id, observation)),
    metadata: {
      totalValidItems: all.length,
      omittedItemCount: Math.max(0, all.length - MOST_ITEMS),
      unavailableCause: all.length === 0 ? cause : undefined,
      missingInputFamilies: gaps.map(({ family }) => family),
      missingInputs: [...gaps],
    },
  };
}
