import type { Catalogue } from '../../core/catalogue.ts';
import { selectNamed } from '../../core/catalogue.ts';
import { isCollectable, type Source } from '../../core/dataset/dataset.ts';
import type { Lookup } from '../../core/dataset/lookup.ts';
import { InputError } from '../../core/errors.ts';
import { distinct } from '../../lib/collections.ts';
import { quote } from '../../lib/text/text.ts';
import { redactUrl } from '../../outbound/downloads/redact.ts';
import { isPlainlyPrivate } from '../../outbound/public-request.ts';
import type { DataStore } from '../../store/data-store.ts';
import { makeDue } from '../collect/schedule.ts';
import type { Edit } from './adding.ts';

export type Movable = Source | Lookup;

export function suppliedNamed({ sources, lookups }: Catalogue, name: string): Movable[] {
  return selectNamed([...sources, ...lookups], name, InputError);
}

export function describePrefixes(store: DataStore, id: string): string[] {
  return store.urlPrefixes.of(id).map(({ old, replacement }) => `${redactUrl(old)}=${redactUrl(replacement)}`);
}

const streamOf = (supplied: Movable): Source['stream'] => (supplied.kind === 'source' ? supplied.stream : undefined);

/** Both come out with at least a slash after the host, so no request can be sent to a longer name. */
function readPrefixes(old: string, replacement: string): [URL, URL] {
  const [from, to] = [old, replacement].map((text) => {
    const url = URL.parse(text.trim());
    if (url && /^(https?|wss):$/.test(url.protocol) && !url.username && !url.password && !url.hash) return url;
    throw new InputError(`${quote(text)} is not the start of a URL, such as https://data.example/v2/.`);
  }) as [URL, URL];
  if ((from.protocol === 'wss:') !== (to.protocol === 'wss:'))
    throw new InputError('A stream stays at a wss:// address, and anything else at an http(s) one.');
  // Otherwise `https://old.example=https://new.example/v2` would ask for `/v2feed.json`.
  if (from.href.endsWith('/') && !to.search && !to.href.endsWith('/') && !/\.\w+$/.test(to.pathname))
    to.pathname += '/';
  return [from, to];
}

function hostsOf(supplied: Movable, store: DataStore): readonly string[] | undefined {
  const { url } = JSON.parse(store.addedSources.get(supplied.id)?.definition ?? '{}');
  if (url) return [new URL(url).host];
  return supplied.provider.manyPublishers ? undefined : supplied.provider.hosts;
}

/** The console must not be a way to have the server's keys sent elsewhere, nor to read its private network. */
function checkRights(supplied: Movable, from: URL, to: URL): void {
  const { id, provider } = supplied;
  const remedy = `Use \`worldmonitor sources set ${id}\`.`;
  if (isPlainlyPrivate(to)) throw new InputError(`${to.host} is a private address. ${remedy}`);
  const mayHoldKey = provider.key || provider.manyPublishers || streamOf(supplied);
  const isOwnHost = provider.manyPublishers || provider.hosts.includes(to.host);
  if (mayHoldKey && (from.origin !== to.origin || !isOwnHost))
    throw new InputError(
      `Requests of ${id} may carry a key, so the console cannot move them to another host. ${remedy}`,
    );
}

function changePrefixes(named: readonly Movable[], { store, now }: Edit, change: (id: string) => void): void {
  store.write(() => {
    for (const supplied of named) {
      change(supplied.id);
      if (supplied.kind === 'source') makeDue(store, supplied, now);
    }
  });
}

/** Requests that begin with `old` then begin with `replacement`. Gives the sources and lookups that it was set on. */
export function setUrlPrefix(named: readonly Movable[], old: string, replacement: string, edit: Edit): Movable[] {
  const { store, by } = edit;
  const [from, to] = readPrefixes(old, replacement);
  const asking = named.filter((supplied) => supplied.kind === 'lookup' || isCollectable(supplied));
  if (asking.length === 0) throw new InputError(`${named[0]?.id} makes no requests, so it has no address.`);
  // A prefix that stays as it is only makes its host reachable, for a provider that has begun to redirect there.
  const matching = asking.filter(
    (supplied) =>
      (from.protocol === 'wss:') === (streamOf(supplied) !== undefined) &&
      (from.href === to.href || (hostsOf(supplied, store)?.includes(from.host) ?? true)),
  );
  if (matching.length === 0) {
    const known = asking.flatMap(
      (supplied) => streamOf(supplied)?.url ?? hostsOf(supplied, store)?.map((host) => `https://${host}/`) ?? [],
    );
    throw new InputError(`No request begins with ${from.href}. They go to ${distinct(known).join(' or ')}.`);
  }
  if (by === 'console') for (const supplied of matching) checkRights(supplied, from, to);
  changePrefixes(matching, edit, (id) =>
    store.urlPrefixes.set(id, { old: from.href, replacement: to.href, setBy: by }),
  );
  return matching;
}

/** Gives those that had any. */
export function resetUrlPrefixes(named: readonly Movable[], edit: Edit): Movable[] {
  const moved = named.filter(({ id }) => edit.store.urlPrefixes.of(id).length > 0);
  changePrefixes(moved, edit, (id) => edit.store.urlPrefixes.clear(id));
  return moved;
}
