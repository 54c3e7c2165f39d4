import { audit } from '../../access/accounts/audit.ts';
import { STATE_LABELS, worstFirst } from '../../core/console/state-labels.ts';
import type { Source } from '../../core/dataset/dataset.ts';
import type { Lookup } from '../../core/dataset/lookup.ts';
import { missingKeys, type Provider, providerStateOf } from '../../core/dataset/provider.ts';
import { ApiError } from '../../core/errors.ts';
import { isScheduled, plannedRun } from '../../engine/collect/schedule.ts';
import { addSource, removeSource } from '../../engine/sources/adding.ts';
import { readDefinition } from '../../engine/sources/definition.ts';
import { countBy } from '../../lib/collections.ts';
import { containing } from '../../lib/text/text.ts';
import { describeDuration, MINUTE } from '../../lib/time/time.ts';
import { badge, button, type Content, hidden, html, notice, section, table } from '../http/pages/markup.tsx';
import { type Done, forVisitors, type Page } from '../http/pages/page.ts';
import type { PageContext } from '../http/pages/page-context.ts';
import { askForRun, type Collection, edit, isCollecting, mayRepair, type ProviderState } from './collection.ts';
import { REPAIR_PATH } from './source-repair.tsx';

const TERMS = { open: 'Open', noncommercial: 'Non-commercial', 'opt-in': 'Opt-in' };
const EXAMPLE = `{"id": "port-notices", "url": "https://port.example/notices.json", "format": "json", "every": "15m", "domain": "maritime",
 "rows": "items", "record": {"id": "ref", "title": "headline", "occurredAt": "issued"}}`;
const TROUBLED = 'Need attention';

const hasFailed = ({ id }: Source, { store }: Collection): boolean => Boolean(store.sourceFailures.of(id)?.error);

function age(at: string | null, now: number): Content {
  if (at === null) return html`<span class="muted">never</span>`;
  const elapsed = now - Date.parse(at);
  return html`<time datetime="${at}" title="${at}">${elapsed >= MINUTE ? `${describeDuration(elapsed)} ago` : 'just now'}</time>`;
}

function terms({ terms, licence, attribution }: Provider): Content {
  return html`<details class="small"><summary>${TERMS[terms]}</summary><p>${licence}</p><p class="muted">${attribution}</p></details>`;
}

function nameCell(
  { id, provider }: Source | Lookup,
  context: PageContext,
  { choice, store }: Collection,
  hint = '',
): Content {
  const lacking = missingKeys(provider, choice.keys).filter((key) => !hint.includes(key));
  const name = mayRepair(context)
    ? html`<a href="${context.link(REPAIR_PATH, { source: id })}">${provider.name}</a>`
    : provider.name;
  return html`<strong>${name}</strong> <code class="muted">${id}</code>
    ${store.addedSources.get(id) && badge('accent', 'Added')}
    ${store.urlPrefixes.of(id).length > 0 && badge('accent', 'Moved')}
    ${hint && html`<p class="facts">${hint}</p>`}
    ${lacking.length > 0 && html`<p class="facts">It can also use <code>${lacking.join(', ')}</code>.</p>`}`;
}

function nextRun(source: Source, context: PageContext, collection: Collection): Content {
  const { store, choice, dataClock } = collection;
  if (!isScheduled(source, choice)) return html`<span class="muted">none</span>`;
  if (source.stream && !hasFailed(source, collection)) return 'listens';
  const now = dataClock();
  const { at, kind } = plannedRun(store, source, now);
  const wait = kind === 'asked' ? 0 : at - now;
  const runNow = mayRepair(context) && context.form([hidden('source', source.id), button('Run now', 'run')]);
  return html`<div class="row"><span class="number">${wait > 0 ? `in ${describeDuration(wait)}` : 'due'}</span>${runNow}</div>`;
}

function sourceRow({ source, status }: ProviderState, context: PageContext, collection: Collection): Content[] {
  const { state, fetchedAt, observedAt, hint } = status;
  const { name, tone } = STATE_LABELS[state];
  const now = collection.dataClock();
  return [
    nameCell(source, context, collection, hint),
    [
      badge(tone, name),
      state !== 'failed' && hasFailed(source, collection) && html` ${badge('bad', 'Last run failed')}`,
    ],
    age(fetchedAt, now),
    observedAt && age(observedAt, now),
    terms(source.provider),
    ...(isCollecting(context) ? [nextRun(source, context, collection)] : []),
  ];
}

function lookupRow(lookup: Lookup, context: PageContext, collection: Collection): Content[] {
  const providerState = providerStateOf(lookup, collection.choice);
  const hint = providerState.status === 'on' ? undefined : providerState.hint;
  return [
    nameCell(lookup, context, collection, hint),
    hint ? badge('plain', STATE_LABELS.unconfigured.name) : badge('accent', 'On'),
    terms(lookup.provider),
  ];
}

function groupOf({ source, status: { state } }: ProviderState, collection: Collection): string {
  if (STATE_LABELS[state].isFault || hasFailed(source, collection)) return TROUBLED;
  return state === 'unconfigured' ? 'Not set up' : `${source.domain.charAt(0).toUpperCase()}${source.domain.slice(1)}`;
}

function tally(standings: readonly ProviderState[]): Content {
  const counts = countBy(standings, ({ status: { state } }) => (state === 'empty' ? 'ok' : state));
  const tiles = (['ok', 'partial', 'pending', 'stale', 'failed', 'unconfigured'] as const).map((state) => {
    const [{ name, tone }, count = 0] = [STATE_LABELS[state], counts[state]];
    return html`<div class="stat"><dt>${name}</dt><dd class="stat-value toned ${count > 0 ? tone : 'plain'}">${count}</dd></div>`;
  });
  return html`<dl class="stats">${tiles}</dl>`;
}

function filterForm(context: PageContext): Content {
  return html`<form class="row" role="search" action="${context.link('/sources')}">
    <label>Filter<input name="filter" type="search" value="${context.field('filter')}" placeholder="A name, domain or state"></label>
    <button>Show</button>
  </form>`;
}

function addForm(context: PageContext): Content {
  const draft = context.field('definition');
  return html`<details class="card" ${draft ? 'open' : ''}><summary>Add a source</summary>${context.form([
    html`<label>Its definition, in JSON<textarea name="definition" rows="8" spellcheck="false" placeholder="${EXAMPLE}" required>${draft}</textarea></label>`,
    html`<p class="muted small">One with a private address, or with a <code>$NAME</code> from the server's environment, is added with <code>worldmonitor sources add</code>.</p>`,
    html`<div>${button('Add', 'add', 'primary')}</div>`,
  ])}</details>`;
}

function listing(all: readonly ProviderState[], context: PageContext, collection: Collection): Content {
  const { catalogue, store } = collection;
  const matches = ({ id, provider }: Source | Lookup, ...words: string[]): boolean =>
    [
      id,
      provider.name,
      ...words,
      store.addedSources.get(id) ? 'added' : '',
      store.urlPrefixes.of(id)[0] ? 'moved' : '',
    ].some(containing(context.field('filter')));
  const standings = all
    .filter((one) =>
      matches(
        one.source,
        one.source.domain,
        one.status.state,
        STATE_LABELS[one.status.state].name,
        groupOf(one, collection),
      ),
    )
    .sort((a, b) => worstFirst(a.status, b.status));
  const headings = ['Source', 'State', 'Fetched', 'Content', 'Terms', ...(isCollecting(context) ? ['Next run'] : [])];
  const groups = [...Map.groupBy(standings, (providerState) => groupOf(providerState, collection))]
    .sort(([a], [b]) => Number(b === TROUBLED) - Number(a === TROUBLED))
    .map(([title, own]) => {
      const rows = own.map((providerState) => sourceRow(providerState, context, collection));
      return section(title, table(headings, rows, ''));
    });
  const lookups = catalogue.lookups
    .filter((lookup) => matches(lookup))
    .map((lookup) => lookupRow(lookup, context, collection));
  if (groups.length + lookups.length === 0) return html`<p class="muted">No source matches.</p>`;
  const asked = lookups.length > 0 && section('Asked during calls', table(['Source', 'State', 'Terms'], lookups, ''));
  return html`<div class="stack sources">${groups}${asked}</div>`;
}

async function add(context: PageContext, collection: Collection): Promise<Done> {
  const definition = readDefinition(context.field('definition'));
  const done = await edit(context, collection, (by) => addSource(definition, by));
  await audit(context.access, context.actor, 'source added', definition.id, new URL(definition.url ?? '').host);
  const link = context.link(REPAIR_PATH, { source: definition.id });
  return { done: html`${definition.id} is ${done}. <a href="${link}">See how it does</a>.` };
}

async function remove(context: PageContext, collection: Collection): Promise<Done> {
  const id = context.field('source');
  const hasHistory = await edit(context, collection, (by) => removeSource(id, by));
  await audit(context.access, context.actor, 'source removed', id);
  return { done: `${id} is removed.${hasHistory ? ' Its records stay in the history.' : ''}` };
}

export function sourcesPage(collection: Collection): Page {
  return forVisitors({
    show(context) {
      const standings = collection.statuses();
      const why = context.access.isDemo ? 'The demo replays invented replies' : 'This server is offline';
      return {
        title: 'Sources',
        lede: 'A source is stale when its last fetch, or the newest date in its content, is too old.',
        body: [
          !isCollecting(context) && notice('plain', `${why}, so no run is planned and no provider is contacted.`),
          tally(standings),
          mayRepair(context) && addForm(context),
          filterForm(context),
          listing(standings, context, collection),
        ],
      };
    },

    async act(context) {
      if (context.user?.role !== 'admin')
        throw new ApiError('forbidden', 'Only an admin can run, add or remove a source.');
      if (context.field('action') === 'add') return add(context, collection);
      if (context.field('action') === 'remove') return remove(context, collection);
      return askForRun(context, collection);
    },
  });
}
