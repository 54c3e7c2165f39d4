import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../lib/time/time.ts';
import { bodyOf, type Pieces } from '../http/body.ts';

const MAX_REMEMBERED = 10_000;
const REMEMBER_FOR = 10 * MINUTE;

export function acceptsEventStream({ headers }: Request): boolean {
  const range = headers.get('accept')?.match(/text\/event-stream([^,]*)/i);
  return Boolean(range) && !/;\s*q=0(\.0*)?\s*$/.test(range?.[1] ?? '');
}

export function eventStreamResponse(events: string | Pieces, headers?: Readonly<Record<string, string>>): Response {
  return new Response(bodyOf(events), {
    headers: {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
      ...headers,
    },
  });
}

/** Each stream is one event, so a client that resumes after it has missed nothing: only the ids need keeping. */
export class EventStreams {
  private readonly sessionByEvent = new LRUCache<string, bigint | number>({ max: MAX_REMEMBERED, ttl: REMEMBER_FOR });

  event(sessionId: string, json: Pieces): Pieces {
    const id = `${crypto.randomUUID()}:0`;
    // Hashed, because a client may make up a session id of any length.
    this.sessionByEvent.set(id, Bun.hash(sessionId));
    return [`id: ${id}\ndata: `, ...json, '\n\n'];
  }

  wasSent(sessionId: string, eventId: string): boolean {
    return this.sessionByEvent.get(eventId) === Bun.hash(sessionId);
  }
}
