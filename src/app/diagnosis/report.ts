import { homedir } from 'node:os';
import type { Catalogue } from '../../core/catalogue.ts';
import type { Source } from '../../core/dataset/dataset.ts';
import type { ProviderKeys } from '../../core/dataset/provider.ts';
import { PRODUCT, VERSION } from '../../core/version.ts';
import { keptRepliesOf } from '../../engine/collect/reparse.ts';
import { describeReply, mostTelling, startOf } from '../../engine/sources/replies.ts';
import { distinct } from '../../lib/collections.ts';
import { cleanText } from '../../lib/text/text.ts';
import { toIso } from '../../lib/time/time.ts';
import { redactText, secretsOf } from '../../outbound/downloads/redact.ts';
import type { DataStore } from '../../store/data-store.ts';
import type { Finding } from './finding.ts';

const [MOST_PARTS, EXCERPT_LENGTH] = [5, 300];
/** A page that blocks a client often names its address. */
const IP_ADDRESS = /\b\d{1,3}(?:\.\d{1,3}){3}\b|\b[\da-f]{4}(?::[\da-f]{0,4}){3,7}/gi;

export interface ReportSetting {
  readonly catalogue: Catalogue;
  readonly store: DataStore;
  readonly keys: ProviderKeys;
  readonly now: number;
  /** The names, paths and URLs that say whose machine this is. */
  readonly own: readonly (string | undefined)[];
}

/** What the provider sent, which is what a bug report needs most. The URL of a feed or an added source may be private. */
async function evidenceOn(source: Source, { text }: Finding, { store, now }: ReportSetting): Promise<string[]> {
  const replies = keptRepliesOf(store, source, now);
  const telling = mostTelling(replies, text);
  const isPublic = !source.provider.manyPublishers && store.urlPrefixes.of(source.id).length === 0;
  const lines = distinct([telling, ...replies.filter(({ error }) => error)])
    .slice(0, MOST_PARTS)
    .map((reply) => `${reply.name}${isPublic ? `, from ${reply.address}` : ''}: ${describeReply(reply)}.`);
  const body = isPublic && telling && store.keptReplies.get(source.id, telling.name);
  // Names are taken out before the cut, which could leave half of one.
  const start = body && (await startOf(body, 4 * EXCERPT_LENGTH));
  return start ? [...lines, `${telling.name} begins: ${start}`] : lines;
}

function privateNames({ catalogue, store, own }: ReportSetting): string[] {
  const urls = [
    ...[...catalogue.sources, ...catalogue.lookups]
      .flatMap(({ id }) => store.urlPrefixes.of(id))
      .map((prefix) => prefix.replacement),
    ...store.addedSources.all().map(({ definition }): string | undefined => JSON.parse(definition).url),
  ];
  const providerHosts = catalogue.providers.flatMap(({ hosts }) => hosts);
  const names = distinct([...own, homedir(), ...urls]).flatMap((name) => [name, URL.parse(name)?.host || name]);
  return names.filter((name) => name.length > 1 && !providerHosts.includes(name));
}

/** What failed comes first. It has no keys, and none of the names that say whose machine this is. */
export async function reportOf(findings: readonly Finding[], setting: ReportSetting): Promise<string> {
  const { catalogue, keys, now } = setting;
  const secrets = new Map([
    ...privateNames(setting).map((name) => [name, '[private]'] as const),
    ...catalogue.providers.flatMap((provider) => [...secretsOf(provider, keys)]),
  ]);
  const shown = (text: string): string => redactText(text, secrets).replace(IP_ADDRESS, '[address]');
  const order: Finding['verdict'][] = ['problem', 'warning', 'off', 'ok'];
  const lines = [`${PRODUCT} ${VERSION}, ${process.platform}-${process.arch}, ${toIso(now)}`];
  for (const finding of findings.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict))) {
    const { verdict, subject, text } = finding;
    lines.push(`${verdict}\t${subject}\t${shown(text)}`);
    const source = catalogue.sources.find(({ id }) => id === subject);
    if (!source || verdict === 'ok' || verdict === 'off') continue;
    for (const line of await evidenceOn(source, finding, setting))
      lines.push(`\t\t${cleanText(shown(line), 2 * EXCERPT_LENGTH)}`);
  }
  return `${lines.join('\n')}\n`;
}
