import type { Source } from '../../core/dataset/dataset.ts';
import type { Lookup } from '../../core/dataset/lookup.ts';
import { missingKeys, type ProviderChoice, providerStateOf } from '../../core/dataset/provider.ts';
import type { DatasetState, DatasetStatus } from '../../core/dataset/status.ts';
import { isAccepted, type Outcome } from '../../engine/collect/publish.ts';
import { describePrefixes } from '../../engine/sources/moving.ts';
import { formatCount } from '../../lib/text/text.ts';
import type { DataStore } from '../../store/data-store.ts';
import type { ReaderSettings } from '../../store/snapshots/reader.ts';
import type { Finding } from './finding.ts';

const VERDICTS: Readonly<Record<DatasetState, Finding['verdict']>> = {
  ok: 'ok',
  empty: 'ok',
  not_covered: 'ok',
  partial: 'warning',
  pending: 'warning',
  stale: 'problem',
  failed: 'problem',
  unconfigured: 'off',
};

export function checkSource(
  source: Source,
  { state, fetchedAt, hint }: DatasetStatus,
  { choice, offline }: ReaderSettings,
): Finding {
  const verdict = VERDICTS[state];
  const remedy = offline
    ? 'Import a newer bundle, or `ingest` newer files.'
    : `Try \`worldmonitor collect ${source.id}\`.`;
  const optional = verdict === 'off' ? [] : missingKeys(source.provider, choice.keys);
  const text = [
    `${state}${fetchedAt ? `, fetched at ${fetchedAt}` : ''}.`,
    hint,
    verdict === 'problem' && remedy,
    optional.length > 0 && `It can also use ${optional.join(' and ')}.`,
  ];
  return { subject: source.id, verdict, text: text.filter(Boolean).join(' ') };
}

export function checkRun({ id: subject }: Source, outcome: Outcome): Finding {
  if (!isAccepted(outcome)) return { subject, verdict: 'problem', text: `${outcome.status}. ${outcome.error}` };
  const trouble = outcome.missing ?? outcome.findingsError;
  return {
    subject,
    verdict: trouble ? 'warning' : 'ok',
    text: `${formatCount(outcome.rows)} rows. ${trouble ?? ''}`.trim(),
  };
}

/** Adds what the operator has changed about a source, and the way to look into its fault. */
export function withRepairs(finding: Finding, store: DataStore): Finding {
  const { subject: id, verdict, text } = finding;
  const prefixes = describePrefixes(store, id);
  const hasReply = store.keptReplies.list(id).some(({ copy }) => copy !== 'none');
  const remarks = [
    store.addedSources.get(id) && 'It is an added source.',
    prefixes.length > 0 && `Its address was moved: ${prefixes.join(', ')}`,
    hasReply &&
      (verdict === 'problem' || verdict === 'warning') &&
      `\`worldmonitor sources reply ${id}\` shows what it was sent.`,
  ];
  return { ...finding, text: [text, ...remarks].filter(Boolean).join(' ') };
}

export function checkLookup(lookup: Lookup, choice: ProviderChoice): Finding {
  const providerState = providerStateOf(lookup, choice);
  return providerState.status === 'on'
    ? { subject: lookup.id, verdict: 'ok', text: 'On. It is asked during calls, and was not tried.' }
    : { subject: lookup.id, verdict: 'off', text: providerState.hint };
}
