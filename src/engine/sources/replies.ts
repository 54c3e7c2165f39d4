import { createZstdDecompress } from 'node:zlib';
import bytes from 'bytes';
import { textOf } from '../../formats/documents.ts';
import { toIso } from '../../lib/time/time.ts';
import { charsetOf } from '../../outbound/downloads/transport.ts';
import type { KeptReply, ReplyWithBody } from '../../store/sources/kept-replies.ts';

const COPIES: Readonly<Record<KeptReply['copy'], string>> = {
  whole: '',
  redacted: ', with a key taken out',
  cut: ', of which only the start is kept',
  none: ', not kept because it may hold a token',
};

export function describeReply({ status, contentType, size, copy, fetchedAt }: KeptReply): string {
  if (status === null) return `No reply at ${toIso(fetchedAt)}`;
  return `HTTP ${status} at ${toIso(fetchedAt)}, ${contentType ?? 'no type'}, ${bytes(size)}${COPIES[copy]}`;
}

/** The one to look at first: the part that `trouble` names, one that failed, or else the first with a body. */
export function mostTelling(replies: readonly KeptReply[], trouble: string): KeptReply | undefined {
  const withBody = replies.filter(({ copy }) => copy !== 'none');
  const named = withBody.find(({ name }) => trouble.includes(`${name}:`));
  return named ?? withBody.find(({ error }) => error) ?? withBody[0] ?? replies[0];
}

/** The start of a body as text, without control characters; undefined if it is not text. The rest is never unpacked. */
export async function startOf(reply: ReplyWithBody, maxBytes: number): Promise<string | undefined> {
  let start = Buffer.alloc(0);
  for await (const chunk of createZstdDecompress().end(reply.compressed)) {
    start = Buffer.concat([start, chunk]);
    if (start.length >= maxBytes) break;
  }
  const text = textOf({ name: reply.name, bytes: start.subarray(0, maxBytes), charset: charsetOf(reply.contentType) });
  return text.includes('\0') ? undefined : text.replace(/(?![\n\t])\p{Cc}/gu, '');
}
