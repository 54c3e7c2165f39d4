/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren, VNode } from 'preact';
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
import { Badge, Notice } from '../../web/ui/parts.tsx';
import { Button, Form, Hidden } from '../http/pages/form.tsx';
import { Section, Table } from '../http/pages/markup.tsx';
import { type Done, forVisitors, type Page } from '../http/pages/page.ts';
import type { PageContext, PageProps } from '../http/pages/page-context.ts';
import {
  askForRun,
  type Collection,
  type CollectionProps,
  edit,
  isCollecting,
  mayRepair,
  type ProviderState,
} from './collection.ts';
import { REPAIR_PATH } from './source-repair.tsx';

const TERMS = { open: 'Open', noncommercial: 'Non-commercial', 'opt-in': 'Opt-in' };
const EXAMPLE = `{"id": "port-notices", "url": "https://port.example/notices.json", "format": "json", "every": "15m", "domain": "maritime",
 "rows": "items", "record": {"id": "ref", "title": "headline", "occurredAt": "issued"}}`;
const TROUBLED = 'Need attention';

const hasFailed = ({ id }: Source, { store }: Collection): boolean => Boolean(store.sourceFailures.of(id)?.error);

function Age({ at, now }: { at: string | null; now: number }): VNode {
  if (at === null) return <span class="muted">never</span>;
  const elapsed = now - Date.parse(at);
  return (
    <time dateTime={at} title={at}>
      {elapsed >= MINUTE ? `${describeDuration(elapsed)} ago` : 'just now'}
    </time>
  );
}

function Terms({ of: { terms, licence, attribution } }: { of: Provider }): VNode {
  return (
    <details class="small">
      <summary>{TERMS[terms]}</summary>
      <p>{licence}</p>
      <p class="muted">{attribution}</p>
    </details>
  );
}

interface NameProps extends CollectionProps {
  readonly of: Source | Lookup;
  readonly hint?: string;
}

function Name({ of: { id, provider }, hint = '', context, collection: { choice, store } }: NameProps): VNode {
  const lacking = missingKeys(provider, choice.keys).filter((key) => !hint.includes(key));
  const name = mayRepair(context) ? (
    <a href={context.link(REPAIR_PATH, { source: id })}>{provider.name}</a>
  ) : (
    provider.name
  );
  return (
    <>
      <strong>{name}</strong> <code class="muted">{id}</code>{' '}
      {store.addedSources.get(id) && <Badge tone="accent">Added</Badge>}{' '}
      {store.urlPrefixes.of(id).length > 0 && <Badge tone="accent">Moved</Badge>}
      {hint && <p class="facts">{hint}</p>}
      {lacking.length > 0 && (
        <p class="facts">
          It can also use <code>{lacking.join(', ')}</code>.
        </p>
      )}
    </>
  );
}

function NextRun({ source, context, collection }: CollectionProps & { source: Source }): ComponentChildren {
  const { store, choice, dataClock } = collection;
  if (!isScheduled(source, choice)) return <span class="muted">none</span>;
  if (source.stream && !hasFailed(source, collection)) return 'listens';
  const now = dataClock();
  const { at, kind } = plannedRun(store, source, now);
  const wait = kind === 'asked' ? 0 : at - now;
  return (
    <div class="row">
      <span class="number">{wait > 0 ? `in ${describeDuration(wait)}` : 'due'}</span>
      {mayRepair(context) && (
        <Form context={context}>
          <Hidden name="source" value={source.id} />
          <Button action="run">Run now</Button>
        </Form>
      )}
    </div>
  );
}

function SourceTable({ rows, ...shared }: CollectionProps & { rows: readonly ProviderState[] }): VNode {
  const { context, collection } = shared;
  const now = collection.dataClock();
  return (
    <Table<ProviderState>
      rows={rows}
      columns={{
        Source: ({ source, status }) => <Name {...shared} of={source} hint={status.hint} />,
        State: ({ source, status: { state } }) => (
          <>
            <Badge tone={STATE_LABELS[state].tone}>{STATE_LABELS[state].name}</Badge>{' '}
            {state !== 'failed' && hasFailed(source, collection) && <Badge tone="bad">Last run failed</Badge>}
          </>
        ),
        Fetched: ({ status }) => <Age at={status.fetchedAt} now={now} />,
        Content: ({ status }) => status.observedAt && <Age at={status.observedAt} now={now} />,
        Terms: ({ source }) => <Terms of={source.provider} />,
        ...(isCollecting(context) && { 'Next run': ({ source }) => <NextRun {...shared} source={source} /> }),
      }}
    />
  );
}

function LookupTable({ lookups, ...shared }: CollectionProps & { lookups: readonly Lookup[] }): VNode {
  const rows = lookups.map((lookup) => {
    const providerState = providerStateOf(lookup, shared.collection.choice);
    return { lookup, hint: providerState.status === 'on' ? undefined : providerState.hint };
  });
  return (
    <Table
      rows={rows}
      columns={{
        Source: ({ lookup, hint }) => <Name {...shared} of={lookup} hint={hint} />,
        State: ({ hint }) => (hint ? <Badge>{STATE_LABELS.unconfigured.name}</Badge> : <Badge tone="accent">On</Badge>),
        Terms: ({ lookup }) => <Terms of={lookup.provider} />,
      }}
    />
  );
}

function groupOf({ source, status: { state } }: ProviderState, collection: Collection): string {
  if (STATE_LABELS[state].isFault || hasFailed(source, collection)) return TROUBLED;
  return state === 'unconfigured' ? 'Not set up' : `${source.domain.charAt(0).toUpperCase()}${source.domain.slice(1)}`;
}

function Tally({ of }: { of: readonly ProviderState[] }): VNode {
  const counts = countBy(of, ({ status: { state } }) => (state === 'empty' ? 'ok' : state));
  const tiles = (['ok', 'partial', 'pending', 'stale', 'failed', 'unconfigured'] as const).map((state) => {
    const [{ name, tone }, count = 0] = [STATE_LABELS[state], counts[state]];
    return (
      <div class="stat">
        <dt>{name}</dt>
        <dd class={`stat-value toned ${count > 0 ? tone : 'plain'}`}>{count}</dd>
      </div>
    );
  });
  return <dl class="stats">{tiles}</dl>;
}

function FilterForm({ context }: PageProps): VNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a form with this role is the same landmark as a search element
    <form class="row" role="search" action={context.link('/sources')}>
      <label>
        Filter
        <input name="filter" type="search" value={context.field('filter')} placeholder="A name, domain or state" />
      </label>
      <button>Show</button>
    </form>
  );
}

function AddForm({ context }: PageProps): VNode {
  const draft = context.field('definition');
  return (
    <details class="card" open={draft !== ''}>
      <summary>Add a source</summary>
      <Form context={context}>
        <label>
          Its definition, in JSON
          <textarea name="definition" rows={8} spellcheck={false} placeholder={EXAMPLE} required value={draft} />
        </label>
        <p class="muted small">
          One with a private address, or with a <code>$NAME</code> from the server's environment, is added with{' '}
          <code>worldmonitor sources add</code>.
        </p>
        <div>
          <Button action="add" look="primary">
            Add
          </Button>
        </div>
      </Form>
    </details>
  );
}

function Listing({ all, context, collection }: CollectionProps & { all: readonly ProviderState[] }): VNode {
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
  const groups = [...Map.groupBy(standings, (providerState) => groupOf(providerState, collection))]
    .sort(([a], [b]) => Number(b === TROUBLED) - Number(a === TROUBLED))
    .map(([title, own]) => (
      <Section title={title}>
        <SourceTable context={context} collection={collection} rows={own} />
      </Section>
    ));
  const lookups = catalogue.lookups.filter((lookup) => matches(lookup));
  if (groups.length + lookups.length === 0) return <p class="muted">No source matches.</p>;
  return (
    <div class="stack sources">
      {groups}
      {lookups.length > 0 && (
        <Section title="Asked during calls">
          <LookupTable context={context} collection={collection} lookups={lookups} />
        </Section>
      )}
    </div>
  );
}

async function add(context: PageContext, collection: Collection): Promise<Done> {
  const definition = readDefinition(context.field('definition'));
  const done = await edit(context, collection, (by) => addSource(definition, by));
  await audit(context.access, context.actor, 'source added', definition.id, new URL(definition.url ?? '').host);
  const link = context.link(REPAIR_PATH, { source: definition.id });
  return {
    done: (
      <>
        {definition.id} is {done}. <a href={link}>See how it does</a>.
      </>
    ),
  };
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
        body: (
          <>
            {!isCollecting(context) && (
              <Notice tone="plain">{why}, so no run is planned and no provider is contacted.</Notice>
            )}
            <Tally of={standings} />
            {mayRepair(context) && <AddForm context={context} />}
            <FilterForm context={context} />
            <Listing context={context} collection={collection} all={standings} />
          </>
        ),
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
