import bytes from 'bytes';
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
import { badge, button, type Content, field, hidden, html, notice, section, table } from '../http/pages/markup.tsx';
import { byAction, type Page, signedIn } from '../http/pages/page.ts';
import type { PageContext } from '../http/pages/page-context.ts';
import { askForRun, type Collection, edit, isCollecting, mayRepair } from './collection.ts';

export const REPAIR_PATH = '/sources/repair';
const SHOWN_BYTES = 64 * 1024;

function chosen(context: PageContext, { catalogue }: Collection): Movable {
  const found = [...catalogue.sources, ...catalogue.lookups].find(({ id }) => id === context.field('source'));
  if (!found) throw new InputError(`There is no source ${quote(context.field('source'))}.`);
  return found;
}

const formOn = (context: PageContext, { id }: Movable, ...content: Content[]): Content =>
  context.form([hidden('source', id), content], { isRow: true });

function stateSection(source: Source, context: PageContext, collection: Collection): Content {
  const { status } = collection.statuses().find((providerState) => providerState.source.id === source.id) ?? {};
  if (!status) return undefined;
  const { name, tone } = STATE_LABELS[status.state];
  const mayRun = isCollecting(context) && isScheduled(source, collection.choice);
  return section(
    'State',
    html`<p>${badge(tone, name)} ${status.hint}</p>`,
    mayRun && formOn(context, source, button('Run now', 'run')),
  );
}

async function repliesSection(
  source: Source,
  context: PageContext,
  { store, dataClock }: Collection,
): Promise<Content> {
  const replies = keptRepliesOf(store, source, dataClock());
  const trouble = store.sourceFailures.of(source.id)?.error ?? store.snapshots.versionAt(source.id)?.missing ?? '';
  const shown = replies.find(({ name }) => name === context.field('part')) ?? mostTelling(replies, trouble);
  const reply = shown && store.keptReplies.get(source.id, shown.name);
  if (!reply) return section('Last replies', html`<p class="muted">None is kept.</p>`);
  const rows = replies.map((one) => [
    html`<a href="${context.link(REPAIR_PATH, { source: source.id, part: one.name })}">${one.name}</a>`,
    html`<code>${one.address}</code>`,
    [describeReply(one), one.error && html`<p class="facts">${one.error}</p>`],
  ]);
  const text = await startOf(reply, SHOWN_BYTES);
  const command = html`<code>worldmonitor sources reply ${source.id} ${reply.name}</code>`;
  const body = [
    text && html`<pre class="reply" tabindex="0">${text}</pre>`,
    text === '' && html`<p class="muted">It is empty.</p>`,
    text === undefined && html`<p class="muted">It is not text. ${command} gives its bytes.</p>`,
    text &&
      reply.size > SHOWN_BYTES &&
      html`<p class="muted">This is its start, of ${bytes(reply.size)}. ${command} gives all that is kept.</p>`,
  ];
  return [
    reply.copy !== 'none' && section(`The body of ${reply.name}`, body),
    section(
      'Last replies',
      formOn(context, source, button('Parse again', 'reparse')),
      table(['Part', 'Address', 'Reply'], rows, ''),
    ),
  ];
}

function addressSection(supplied: Movable, context: PageContext, { store }: Collection): Content {
  const prefixes = describePrefixes(store, supplied.id);
  const { hosts } = supplied.provider;
  // Its definition has its address.
  if (prefixes.length === 0 && store.addedSources.get(supplied.id)) return undefined;
  return section(
    'Address',
    html`<p class="muted">If the provider has moved, give the start of the old URL and of the new one.${hosts.length > 0 && html` Its own hosts are <code>${hosts.join(', ')}</code>.`}</p>`,
    prefixes.map((prefix) => html`<p><code>${prefix}</code></p>`),
    prefixes.length > 0 && formOn(context, supplied, button('Use its own address', 'reset')),
    formOn(
      context,
      supplied,
      field('Old prefix', 'old', { value: context.field('old') }),
      field('New prefix', 'new', { value: context.field('new') }),
      button('Move', 'move'),
    ),
  );
}

function definitionSection(source: Movable, context: PageContext, { store }: Collection): Content {
  const added = store.addedSources.get(source.id);
  if (!added) return undefined;
  const definition: Definition = JSON.parse(added.definition);
  const { url, headers } = definition;
  const hiddenHeaders = headers && Object.fromEntries(Object.keys(headers).map((name) => [name, '(hidden)']));
  return section(
    'Definition',
    html`<pre>${JSON.stringify({ ...definition, url: url && redactUrl(url), headers: hiddenHeaders }, null, 2)}</pre>`,
    html`<p class="muted">To change it, add a source with the same id. Removing it ends its collection, and its records stay in the history.</p>`,
    // This page is gone with its source.
    context.form([hidden('source', source.id), button('Remove', 'remove', 'danger')], {
      isRow: true,
      path: '/sources',
    }),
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
      const repairs = mayRepair(context)
        ? [
            source?.fetch && (await repliesSection(source, context, collection)),
            (!source || isCollectable(source)) && addressSection(supplied, context, collection),
            definitionSection(supplied, context, collection),
          ]
        : notice('plain', "The demo's sources cannot be changed.");
      return {
        title: supplied.id,
        lede: store.addedSources.get(supplied.id) ? 'An added source' : supplied.provider.name,
        body: [
          html`<p><a href="${context.link('/sources')}">All sources</a></p>`,
          source && stateSection(source, context, collection),
          repairs,
        ],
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
