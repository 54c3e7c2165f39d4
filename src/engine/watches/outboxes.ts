import type { DataDir } from '../../store/data-dir.ts';
import { messageBody, type News } from './messages.ts';

/** Rewrites the messages that still wait for their webhooks, so that a retracted record is not sent later. */
export async function dropRetractedFromOutboxes({ data, state }: DataDir): Promise<void> {
  for (const { id, outboxBody } of await state.watches.withWebhooks()) {
    if (!outboxBody) continue;
    const message: { timestamp: string; data: News & { watch: { id: string; name: string } } } = JSON.parse(outboxBody);
    const { watch, ...news } = message.data;
    const changes = news.changes.filter(({ record }) => !data.retractions.covers(record));
    if (changes.length === news.changes.length) continue;
    const rest = messageBody(watch, { ...news, changes }, Date.parse(message.timestamp));
    await state.watches.replaceOutbox(id, outboxBody, rest);
  }
}
