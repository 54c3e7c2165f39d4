import type { Catalogue } from '../../core/catalogue.ts';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../lib/text/text.ts';
import { isPlainlyPrivate } from '../../outbound/public-request.ts';
import type { DataStore } from '../../store/data-store.ts';
import { Pruning } from '../../store/snapshots/pruning.ts';
import type { AddedSource, SharedSource } from '../../store/sources/added-sources.ts';
import type { UrlPrefix } from '../../store/sources/url-prefixes.ts';
import { makeDue } from '../collect/schedule.ts';
import { isTaken, sourceOf } from './catalogue.ts';
import { badField, type Definition, variablesOf, withoutAddress } from './definition.ts';

const MOST_ADDED = 100;

/** Who changes the sources of a folder, and when. */
export interface Edit {
  /** With the added sources. */
  readonly catalogue: Catalogue;
  readonly store: DataStore;
  readonly by: UrlPrefix['setBy'];
  readonly now: number;
}

/**
 * A variable's value goes to the definition's host. An admin of the console has no right to the server's environment.
 * Whoever has a shell does, but may be trying a stranger's file, so secrets that we know to be for others are refused.
 */
function checkVariables(definition: Definition, { catalogue, by }: Edit): void {
  const { host } = new URL(definition.url ?? '');
  for (const { field, name } of variablesOf(definition)) {
    if (by === 'console')
      throw badField(
        field,
        `$${name} would read the server's environment. Add this with \`worldmonitor sources add\`.`,
      );
    if (/^WM_|_PROXY$/i.test(name)) throw badField(field, `$${name} is a setting of the server, and is never sent.`);
    const owner = catalogue.providers.find(({ key, hosts }) => hosts.length > 0 && key?.variables.includes(name));
    if (owner && !owner.hosts.includes(host))
      throw badField(field, `$${name} is the key of ${owner.name}, and goes only to its hosts.`);
  }
}

function forgetRuns(store: DataStore, id: string): void {
  store.urlPrefixes.clear(id);
  store.sourceFailures.clear(id);
  store.nextRuns.update(id, { askedAt: null, retryAt: null });
}

/** Adds a source, or replaces the definition of the one with its id. Its replies stay, so a new mapping can be tried on them. */
export function addSource(definition: Definition, edit: Edit): 'added' | 'replaced' {
  const { catalogue, store, by, now } = edit;
  const { id, url = '', domain } = definition;
  checkVariables(definition, edit);
  if (by === 'console' && isPlainlyPrivate(new URL(url)))
    throw badField('url', 'it is a private address, which only `worldmonitor sources add` may name.');
  return store.write(() => {
    const before = store.addedSources.get(id);
    const present = store.addedSources.all().filter((other) => !other.isRemoved && other.id !== id);
    if (!before && isTaken(catalogue, id)) throw badField('id', `${quote(id)} is taken by a built-in source.`);
    if (present.length >= MOST_ADDED) throw new InputError(`At most ${MOST_ADDED} sources can be added.`);
    const filedUnder = before && store.snapshots.versionAt(id) && sourceOf(before).domain;
    if (filedUnder && filedUnder !== domain) {
      const remedy = `Use another id, or first run \`worldmonitor sources remove ${id} --delete-records\`.`;
      throw badField('domain', `the records of ${id} are filed under ${filedUnder}. ${remedy}`);
    }
    const added = { id, definition: JSON.stringify(definition), addedBy: by, isRemoved: false };
    store.addedSources.set(added);
    if (!before) store.setFact(`added-at:${id}`, String(now));
    forgetRuns(store, id);
    makeDue(store, sourceOf(added), now);
    return before && !before.isRemoved ? 'replaced' : 'added';
  });
}

/** Ends its collection, and erases its address, headers and replies. True if it leaves a history. */
export function removeSource(id: string, { catalogue, store }: Edit): boolean {
  return store.write(() => {
    const added = store.addedSources.get(id);
    if (!added && isTaken(catalogue, id))
      throw new InputError(`${id} is built in. Turn its provider off with --disable instead.`);
    if (!added) throw new InputError(`No source ${quote(id)} was added. \`worldmonitor sources list\` shows them.`);
    forgetRuns(store, id);
    store.keptReplies.forget(id);
    const hasHistory = store.snapshots.versionAt(id) !== undefined;
    const definition = JSON.stringify(withoutAddress(JSON.parse(added.definition)));
    if (hasHistory) store.addedSources.set({ ...added, definition, isRemoved: true });
    else store.addedSources.delete(id);
    return hasHistory;
  });
}

/** Deletes all that a removed source has stored, and gives the number of its ledger entries. */
export async function deleteHistory(store: DataStore, removed: AddedSource): Promise<number> {
  const { id, domain } = sourceOf(removed);
  const pruning = new Pruning(store);
  const seqs = pruning.expiredEntries(id, Number.MAX_SAFE_INTEGER).map(({ seq }) => seq);
  await pruning.dropEntries(domain, seqs);
  await pruning.forgetFetches(id, Number.MAX_SAFE_INTEGER);
  await pruning.dropUnusedSnapshots(id);
  store.write(() => store.addedSources.delete(id));
  return seqs.length;
}

/** What a bundle tells of the added sources among its datasets. */
export function sharedSources(store: DataStore, datasets: readonly string[]): SharedSource[] {
  return store.addedSources
    .all()
    .filter(({ id }) => datasets.includes(id) && store.snapshots.versionAt(id))
    .map(({ id, definition, isRemoved }) => ({
      id,
      definition: JSON.stringify(withoutAddress(JSON.parse(definition))),
      isRemoved,
    }));
}
