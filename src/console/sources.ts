import { audit } from '../access/audit.ts';
import { isScheduled, makeDue, plannedRun } from '../collect/schedule.ts';
import type { Catalogue } from '../core/catalogue.ts';
import type { Clock } from '../core/clock.ts';
import type { Source } from '../core/dataset.ts';
import { InputError, Refusal } from '../core/errors.ts';
import type { Lookup } from '../core/lookup.ts';
import { missingKeys, type Provider, type ProviderChoice, standingOf } from '../core/provider.ts';
import { STATE_LOOKS, worstFirst } from '../core/state-looks.ts';
import type { DatasetStatus } from '../core/status.ts';
import { badge, button, type Content, hidden, html, notice, section, table } from '../http/pages/markup.ts';
import { forVisitors, type Page } from '../http/pages/page.ts';
import type { Visit } from '../http/pages/visit.ts';
import { countBy } from '../lib/collections.ts';
import { describeDuration, MINUTE } from '../lib/time.ts';
import type { DataStore } from '../store/data-store.ts';

/** What the page needs to know of collection. */
export interface Collection {
  readonly catalogue: Catalogue;
  readonly store: DataStore;
  readonly choice: ProviderChoice;
  /** The time that data is judged by. */
  readonly dataClock: Clock;
  statuses(): readonly Standing[];
}

interface Standing {
  readonly source: Source;
  readonly status: DatasetStatus;
}

const TERMS = { open: 'Open', noncommercial: 'Non-commercial', 'opt-in': 'Opt-in' };
const TROUBLED = 'Need attention';

const isCollecting = ({ access }: Visit): boolean => !access.routing.offline && !access.isDemo;

const hasFailed = ({ id }: Source, { store }: Collection): boolean => Boolean(store.setbacks.of(id)?.error);

function age(at: string | null, now: number): Content {
  if (at === null) return html`<span class="muted">never</span>`;
  const elapsed = now - Date.parse(at);
  return html`<time datetime="${at}" title="${at}">${elapsed >= MINUTE ? `${describeDuration(elapsed)} ago` : 'just now'}</time>`;
}

function terms({ terms, licence, attribution }: Provider): Content {
  return html`<details class="small"><summary>${TERMS[terms]}</summary><p>${licence}</p><p class="muted">${attribution}</p></details>`;
}

function nameCell({ id, provider }: Source | Lookup, { keys }: ProviderChoice, hint = ''): Content {
  const lacking = missingKeys(provider, keys).filter((key) => !hint.includes(key));
  return html`<strong>${provider.name}</strong> <code class="muted">${id}</code>
    ${hint && html`<p class="facts">${hint}</p>`}
    ${lacking.length > 0 && html`<p class="facts">It can also use <code>${lacking.join(', ')}</code>.</p>`}`;
}

function nextRun(source: Source, visit: Visit, collection: Collection): Content {
  const { store, choice, dataClock } = collection;
  if (!isScheduled(source, choice)) return html`<span class="muted">none</span>`;
  if (source.stream && !hasFailed(source, collection)) return 'listens';
  const now = dataClock();
  const wait = plannedRun(store, source, now).at - now;
  const runNow = visit.user?.role === 'admin' && visit.form([hidden('source', source.id), button('Run now', 'run')]);
  return html`<div class="row"><span class="number">${wait > 0 ? `in ${describeDuration(wait)}` : 'due'}</span>${runNow}</div>`;
}

function sourceRow({ source, status }: Standing, visit: Visit, collection: Collection): Content[] {
  const { state, fetchedAt, observedAt, hint } = status;
  const { name, tone } = STATE_LOOKS[state];
  const now = collection.dataClock();
  return [
    nameCell(source, collection.choice, hint),
    [
      badge(tone, name),
      state !== 'failed' && hasFailed(source, collection) && html` ${badge('bad', 'Last run failed')}`,
    ],
    age(fetchedAt, now),
    observedAt && age(observedAt, now),
    terms(source.provider),
    ...(isCollecting(visit) ? [nextRun(source, visit, collection)] : []),
  ];
}

function lookupRow(lookup: Lookup, choice: ProviderChoice): Content[] {
  const standing = standingOf(lookup, choice);
  const hint = standing.status === 'on' ? undefined : standing.hint;
  return [
    nameCell(lookup, choice, hint),
    hint ? badge('plain', STATE_LOOKS.unconfigured.name) : badge('accent', 'On'),
    terms(lookup.provider),
  ];
}

function groupOf({ source, status: { state } }: Standing, collection: Collection): string {
  if (STATE_LOOKS[state].isFault || hasFailed(source, collection)) return TROUBLED;
  return state === 'unconfigured' ? 'Not set up' : `${source.domain.charAt(0).toUpperCase()}${source.domain.slice(1)}`;
}

function tally(standings: readonly Standing[]): Content {
  const counts = countBy(standings, ({ status: { state } }) => (state === 'empty' ? 'ok' : state));
  const tiles = (['ok', 'partial', 'pending', 'stale', 'failed', 'unconfigured'] as const).map((state) => {
    const [{ name, tone }, count = 0] = [STATE_LOOKS[state], counts[state]];
    return html`<div class="stat"><dt>${name}</dt><dd class="stat-value toned ${count > 0 ? tone : 'plain'}">${count}</dd></div>`;
  });
  return html`<dl class="stats">${tiles}</dl>`;
}

export function sourcesPage(collection: Collection): Page {
  const { catalogue, store, choice } = collection;
  return forVisitors({
    show(visit) {
      const standings = collection.statuses().toSorted((a, b) => worstFirst(a.status, b.status));
      const headings = ['Source', 'State', 'Fetched', 'Content', 'Terms', ...(isCollecting(visit) ? ['Next run'] : [])];
      const groups = [...Map.groupBy(standings, (standing) => groupOf(standing, collection))]
        .sort(([a], [b]) => Number(b === TROUBLED) - Number(a === TROUBLED))
        .map(([title, own]) => {
          const rows = own.map((standing) => sourceRow(standing, visit, collection));
          return section(title, table(headings, rows, ''));
        });
      const lookups = catalogue.lookups.map((lookup) => lookupRow(lookup, choice));
      const why = visit.access.isDemo ? 'The demo replays invented replies' : 'This server is offline';
      return {
        title: 'Sources',
        lede: 'A source is stale when its last fetch, or the newest date in its content, is too old.',
        body: [
          !isCollecting(visit) && notice('plain', `${why}, so no run is planned and no provider is contacted.`),
          tally(standings),
          html`<div class="stack sources">${groups}${section('Asked during calls', table(['Source', 'State', 'Terms'], lookups, 'There are none.'))}</div>`,
        ],
      };
    },

    async act(visit) {
      if (visit.user?.role !== 'admin') throw new Refusal('forbidden', 'Only an admin can start a run.');
      const source = catalogue.sources.find(({ id }) => id === visit.field('source'));
      if (!source || !isCollecting(visit) || !isScheduled(source, choice)) {
        throw new InputError('This server does not collect that source.');
      }
      await store.writeWhenFree(() => makeDue(store, source, collection.dataClock()), visit.exchange.request.signal);
      await audit(visit.access, visit.actor, 'run asked', source.id);
      return {
        done: `${source.id} is due, and runs as soon as its provider's pace allows. Open this page again to see how it went.`,
      };
    },
  });
}
