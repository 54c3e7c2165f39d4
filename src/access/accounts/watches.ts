import { InvalidArguments } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { NewWatch, Watch, Watches } from '../../core/ports/watch.ts';
import { randomHex } from '../../lib/hash.ts';
import { cleanText, quote, webUrl } from '../../lib/text/text.ts';
import { toIso } from '../../lib/time/time.ts';
import { isPlainlyPrivate } from '../../outbound/public-request.ts';
import type { StoredWatch } from '../../store/state/watches.ts';
import type { AccessContext } from '../context.ts';

const MOST_WATCHES = { account: 20, operator: 200 };

const refusal = (field: string, description: string): InvalidArguments =>
  new InvalidArguments([{ field, description }]);

function published({ id, name, rule, createdAt, firstCursor, webhookUrl, deliveredAt, error }: StoredWatch): Watch {
  const delivery = { deliveredAt: deliveredAt === null ? null : toIso(deliveredAt), error };
  return {
    id,
    name,
    rule: JSON.parse(rule),
    createdAt: toIso(createdAt),
    cursor: firstCursor,
    webhook: webhookUrl === null ? null : { host: new URL(webhookUrl).host, ...delivery },
  };
}

/** Whether a webhook of this owner may go anywhere, the operator's own network included. */
export function isTrustedWithWebhooks({ settings }: Pick<AccessContext, 'settings'>, userId: string | null): boolean {
  return userId === null || settings.allowPrivateWebhooks;
}

/** An account's watches are its own. Those made with any operator key, or by a command, are the operator's. */
export class OwnWatches implements Watches {
  constructor(private readonly context: AccessContext) {}

  async create({ account }: Caller, { name, rule, cursor, webhook }: NewWatch): ReturnType<Watches['create']> {
    const { state, clock } = this.context;
    const userId = account?.id ?? null;
    const id = `watch_${randomHex(8)}`;
    const webhookUrl = webhook === undefined ? null : this.checkedWebhook(webhook, userId);
    const webhookSecret = webhook && `whsec_${crypto.getRandomValues(new Uint8Array(32)).toBase64()}`;
    const limit = account ? MOST_WATCHES.account : MOST_WATCHES.operator;
    const watch = { id, userId, name: cleanText(name, 100), rule: JSON.stringify(rule), createdAt: clock() };
    await state.watches.add({ ...watch, firstCursor: cursor, cursor, webhookUrl, webhookSecret }, limit);
    const added = await state.watches.byId(id);
    if (added) return { watch: published(added), webhookSecret };
    throw refusal(
      'name',
      (await state.watches.of(userId)).length < limit
        ? `You already have a watch named ${quote(name)}.`
        : `You have ${limit} watches. Delete one first.`,
    );
  }

  async list({ account }: Caller): Promise<Watch[]> {
    return (await this.context.state.watches.of(account?.id ?? null)).map(published);
  }

  async find({ account }: Caller, asked: string): Promise<Watch> {
    const watch = await this.context.state.watches.find(account?.id ?? null, asked);
    if (watch) return published(watch);
    throw refusal('watch', `You have no watch ${quote(asked)}. list_watches shows yours.`);
  }

  async remove(caller: Caller, asked: string): Promise<Watch> {
    const watch = await this.find(caller, asked);
    await this.context.state.watches.remove(watch.id);
    return watch;
  }

  private checkedWebhook(text: string, userId: string | null): string {
    const url = URL.parse(webUrl(text) ?? '');
    if (!url || url.username || url.password)
      throw refusal('webhook', 'Give an http(s) URL, without a user or a password.');
    if (this.context.isDemo) throw refusal('webhook', 'The demo sends nothing out. Leave the webhook out.');
    if (isTrustedWithWebhooks(this.context, userId)) return url.href;
    const remedy = 'The operator can allow it with --allow-private-webhooks.';
    if (this.context.routing.offline) throw refusal('webhook', `This server is offline. ${remedy}`);
    if (url.protocol !== 'https:' || isPlainlyPrivate(url))
      throw refusal('webhook', `It must be https, at a public address. ${remedy}`);
    return url.href;
  }
}
