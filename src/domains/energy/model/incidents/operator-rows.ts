import type { RecordDraft } from '../../../../core/dataset/record.ts';
import { countryName } from '../../../../lib/geo/countries.ts';
import { operatorTable } from '../../datasets/incidents/operator-table.ts';
import {
  ASSET_TYPES,
  type Citation,
  Disruption,
  POLICY_CATEGORIES,
  Policy,
  PRODUCTS,
  SHORTAGE_SEVERITIES,
  Shortage,
} from './shapes.ts';

function credited([citation]: readonly Citation[]): Pick<RecordDraft, 'url' | 'publisher'> {
  return { url: citation?.url, publisher: citation?.authority };
}

export const ownShortages = operatorTable({
  name: 'fuel-shortages',
  schema: Shortage,
  required: ['product', 'id', 'country', 'severity', 'description', 'start'],
  optional: ['updated', 'end', 'impacts', 'causes'],
  read(row): Shortage {
    const firstSeen = row.day('start');
    const lastConfirmed = row.laterDay('updated', firstSeen) ?? firstSeen;
    const shortDescription = row.text('description');
    return {
      id: row.text('id'),
      method: 'operator',
      country: row.country('country'),
      product: row.choice('product', PRODUCTS),
      severity: row.choice('severity', SHORTAGE_SEVERITIES),
      shortDescription,
      firstSeen,
      lastConfirmed,
      resolvedAt: row.endDay('end', firstSeen) ?? null,
      impactTypes: row.list('impacts'),
      causeChain: row.list('causes'),
      evidence: { evidenceSources: [row.citation(shortDescription, lastConfirmed)], lastEvidenceUpdate: lastConfirmed },
    };
  },
  record: ({ id, country, severity, shortDescription, firstSeen, resolvedAt, evidence }) => ({
    key: id,
    category: 'fuel-shortage',
    title: shortDescription,
    summary: resolvedAt ? `Ended on ${resolvedAt}.` : undefined,
    occurredAt: Date.parse(firstSeen),
    countries: [country],
    severity: resolvedAt ? 'info' : severity === 'confirmed' ? 'high' : 'medium',
    ...credited(evidence.evidenceSources),
  }),
});

export const ownDisruptions = operatorTable({
  name: 'energy-disruptions',
  schema: Disruption,
  required: ['asset_type', 'id', 'countries', 'event', 'description', 'start'],
  optional: ['asset_id', 'updated', 'end', 'causes', 'offline_mbd', 'offline_bcm_yr'],
  read(row): Disruption {
    const startAt = row.day('start');
    const lastEvidenceUpdate = row.laterDay('updated', startAt) ?? startAt;
    const shortDescription = row.text('description');
    return {
      id: row.text('id'),
      method: 'operator',
      assetId: row.optional('asset_id'),
      assetType: row.choice('asset_type', ASSET_TYPES),
      eventType: row.text('event').toLowerCase(),
      countries: row.countries('countries'),
      shortDescription,
      startAt,
      endAt: row.endDay('end', startAt) ?? null,
      capacityOfflineMbd: row.amount('offline_mbd'),
      capacityOfflineBcmYr: row.amount('offline_bcm_yr'),
      causeChain: row.list('causes'),
      sources: [row.citation(shortDescription, lastEvidenceUpdate)],
      lastEvidenceUpdate,
    };
  },
  record: ({ id, countries, shortDescription, startAt, endAt, sources }) => ({
    key: id,
    category: 'energy-disruption',
    title: shortDescription,
    summary: endAt ? `Ended on ${endAt}.` : undefined,
    occurredAt: Date.parse(startAt),
    countries,
    severity: endAt ? 'info' : 'high',
    ...credited(sources),
  }),
});

export const ownPolicies = operatorTable({
  name: 'energy-policies',
  schema: Policy,
  required: ['measure', 'id', 'country', 'category', 'status', 'announced'],
  optional: ['sector'],
  read(row): Policy {
    const [countryCode, measure, dateAnnounced] = [row.country('country'), row.text('measure'), row.day('announced')];
    return {
      id: row.text('id'),
      method: 'operator',
      country: countryName(countryCode),
      countryCode,
      category: row.choice('category', POLICY_CATEGORIES),
      sector: row.optional('sector')?.toLowerCase(),
      measure,
      status: row.text('status').toLowerCase(),
      dateAnnounced,
      sources: [row.citation(measure, dateAnnounced)],
    };
  },
  record: ({ id, country, countryCode, measure, status, dateAnnounced, sources }) => ({
    key: id,
    category: 'energy-policy',
    title: `${country}: ${measure}`,
    summary: `Status: ${status}.`,
    occurredAt: Date.parse(dateAnnounced),
    countries: [countryCode],
    severity: 'info',
    ...credited(sources),
  }),
});
