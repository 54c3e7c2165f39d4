/** @jsxRuntime automatic @jsxImportSource preact */

import bytes from 'bytes';
import type { ComponentChildren, VNode } from 'preact';
import { audit } from '../../access/accounts/audit.ts';
import { STATE_LABELS } from '../../core/console/state-labels.ts';
import { isCollectable, type Source } from '../../core/dataset/dataset.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { isAccepted } from '../../engine/collect/publish.ts';
import { checkReparse, keptRepliesOf } from '../../engine/collect/reparse.ts';
import { isScheduled } from '../../engine/collect/schedule.ts';
import type { Definition } from '../../engine/sources/definition.ts';
import { describePrefixes, type Movable, resetUrlPrefixes, setUrlPrefix } from '../../engine/sources/moving.ts';
import { describeReply, mostTelling, startOf } from '../../engine/sources/replies.ts';
import { quote } from '../../lib/text/text.ts';
import { redactUrl } from '../../outbound/downloads/redact.ts';
import { Badge, Notice } from '../../web/ui/parts.tsx';
import { Button, Field, Form, Hidden } from '../http/pages/form.tsx';
import { Section, Table } from '../http/pages/markup.tsx';
import { byAction, type Page, signedIn } from '../http/pages/page.ts';
import type { PageContext, PageProps } from '../http/pages/page-context.ts';
import { askForRun, type Collection, type CollectionProps, edit, isCollecting, mayRepair } from './collection.ts';

export const REPAIR_PATH = '/sources/repair';
const SHOWN_BYTES = 64 * 1024;

function chosen(context: PageContext, { catalogue }: Collection): Movable {
  const found = [...catalogue.sources, ...catalogue.lookups].find(({ id }) => id === context.field('source'));
  if (!found) throw new InputError(`There is no source ${quote(context.field('source'))}.`);
  return found;
}

interface SourceProps<Supplied = Movable> extends CollectionProps {
  readonly source: Supplied;
}

interface SourceFormProps extends PageProps {
  readonly source: Movable;
  readonly path?: string;
  readonly children: ComponentChildren;
}

function SourceForm({ source, children, ...form }: SourceFormProps): VNode {
  return (
    <Form {...form} isRow>
      <Hidden name="source" value={source.id} />
      {children}
    </Form>
  );
}

function StateSection({ source, context, collection }: SourceProps<Source>): VNode | null {
  const { status } = collection.statuses().find((providerState) => providerState.source.id === source.id) ?? {};
  if (!status) return null;
  const { name, tone } = STATE_LABELS[status.state];
  const mayRun = isCollecting(context) && isScheduled(source, collection.choice);
  return (
    <Section title="State">
      <p>
        <Badge tone={tone}>{name}</Badge> {status.hint}
      </p>
      {mayRun && (
        <SourceForm context={context} source={source}>
          <Button action="run">Run now</Button>
        </SourceForm>
      )}
    </Section>
  );
}

async function repliesSection(source: Source, context: PageContext, { store, dataClock }: Collection): Promise<VNode> {
  const replies = keptRepliesOf(store, source, dataClock());
  const trouble = store.sourceFailures.of(source.id)?.error ?? store.snapshots.versionAt(source.id)?.missing ?? '';
  const shown = replies.find(({ name }) => name === context.field('part')) ?? mostTelling(replies, trouble);
  const reply = shown && store.keptReplies.get(source.id, shown.name);
  if (!reply)
    return (
      <Section title="Last replies">
        <p class="muted">None is kept.</p>
      </Section>
    );
  const text = await startOf(reply, SHOWN_BYTES);
  const command = (
    <code>
      worldmonitor sources reply {source.id} {reply.name}
    </code>
  );
  return (
    <>
      {reply.copy !== 'none' && (
        <Section title={`The body of ${reply.name}`}>
          {text && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
            <pre class="reply" tabIndex={0}>
              {text}
            </pre>
          )}
          {text === '' && <p class="muted">It is empty.</p>}
          {text === undefined && <p class="muted">It is not text. {command} gives its bytes.</p>}
          {text && reply.size > SHOWN_BYTES && (
            <p class="muted">
              This is its start, of {bytes(reply.size)}. {command} gives all that is kept.
            </p>
          )}
        </Section>
      )}
      <Section title="Last replies">
        <SourceForm context={context} source={source}>
          <Button action="reparse">Parse again</Button>
        </SourceForm>
        <Table
          rows={replies}
          columns={{
            Part: ({ name }) => <a href={context.link(REPAIR_PATH, { source: source.id, part: name })}>{name}</a>,
            Address: ({ address }) => <code>{address}</code>,
            Reply: (one) => (
              <>
                {describeReply(one)}
                {one.error && <p class="facts">{one.error}</p>}
              </>
            ),
          }}
        />
      </Section>
    </>
  );
}

function AddressSection({ source, context, collection: { store } }: SourceProps): VNode | null {
  const prefixes = describePrefixes(store, source.id);
  const { hosts } = source.provider;
  // Its definition has its address.
  if (prefixes.length === 0 && store.addedSources.get(source.id)) return null;
  return (
    <Section title="Address">
      <p class="muted">
        If the provider has moved, give the start of the old URL and of the new one.{' '}
        {hosts.length > 0 && (
          <>
            Its own hosts are <code>{hosts.join(', ')}</code>.
          </>
        )}
      </p>
      {prefixes.map((prefix) => (
        <p>
          <code>{prefix}</code>
        </p>
      ))}
      {prefixes.length > 0 && (
        <SourceForm context={context} source={source}>
          <Button action="reset">Use its own address</Button>
        </SourceForm>
      )}
      <SourceForm context={context} source={source}>
        <Field label="Old prefix" name="old" value={context.field('old')} />
        <Field label="New prefix" name="new" value={context.field('new')} />
        <Button action="move">Move</Button>
      </SourceForm>
    </Section>
  );
}

function DefinitionSection({ source, context, collection: { store } }: SourceProps): VNode | null {
  const added = store.addedSources.get(source.id);
  if (!added) return null;
  const definition: Definition = JSON.parse(added.definition);
  const { url, headers } = definition;
  const hiddenHeaders = headers && Object.fromEntries(Object.keys(headers).map((name) => [name, '(hidden)']));
  return (
    <Section title="Definition">
      <pre>{JSON.stringify({ ...definition, url: url && redactUrl(url), headers: hiddenHeaders }, null, 2)}</pre>
      <p class="muted">
        To change it, add a source with the same id. Removing it ends its collection, and its records stay in the
        history.
      </p>
      {/* This page is gone with its source. */}
      <SourceForm context={context} source={source} path="/sources">
        <Button action="remove" look="danger">
          Remove
        </Button>
      </SourceForm>
    </Section>
  );
}

/** One source or lookup, with all that an admin can do about it. */
export function sourceRepairPage(collection: Collection): Page {
  const { store, dataClock } = collection;
  let isReparsing = false;

  async function reparse(source: Source): Promise<void> {
    checkReparse(store, source, dataClock());
    if (isReparsing) throw new InputError('Another source is being parsed again. Try when it has ended.');
    isReparsing = true;
    try {
      const outcome = await collection.reparse(source);
      if (!isAccepted(outcome)) throw new Error(outcome.error);
    } catch (error) {
      throw new InputError(`The stored data is untouched. ${messageOf(error)}`);
    } finally {
      isReparsing = false;
    }
  }

  return signedIn('admin', {
    async show(context) {
      const supplied = chosen(context, collection);
      const source = supplied.kind === 'source' ? supplied : undefined;
      const repairs = mayRepair(context) ? (
        <>
          {source?.fetch && (await repliesSection(source, context, collection))}
          {(!source || isCollectable(source)) && (
            <AddressSection context={context} collection={collection} source={supplied} />
          )}
          <DefinitionSection context={context} collection={collection} source={supplied} />
        </>
      ) : (
        <Notice tone="plain">The demo's sources cannot be changed.</Notice>
      );
      return {
        title: supplied.id,
        lede: store.addedSources.get(supplied.id) ? 'An added source' : supplied.provider.name,
        body: (
          <>
            <p>
              <a href={context.link('/sources')}>All sources</a>
            </p>
            {source && <StateSection context={context} collection={collection} source={source} />}
            {repairs}
          </>
        ),
      };
    },

    act: byAction({
      run: (context) => askForRun(context, collection),
      async reparse(context) {
        const source = chosen(context, collection);
        if (source.kind !== 'source') throw new InputError('The replies to lookups are not kept.');
        await reparse(source);
        return { done: `${source.id} was parsed again, and accepted.` };
      },
      async move(context) {
        const supplied = chosen(context, collection);
        const { id } = supplied;
        await edit(context, collection, (by) =>
          setUrlPrefix([supplied], context.field('old'), context.field('new'), by),
        );
        await audit(context.access, context.actor, 'address changed', id, describePrefixes(store, id).join(', '));
        return { done: `${id} has its new address.` };
      },
      async reset(context) {
        const supplied = chosen(context, collection);
        await edit(context, collection, (by) => resetUrlPrefixes([supplied], by));
        await audit(context.access, context.actor, 'address changed', supplied.id, 'its own address');
        return { done: `${supplied.id} has its own address again.` };
      },
    }),
  });
}
