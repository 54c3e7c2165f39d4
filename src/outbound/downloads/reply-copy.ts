import type { ProviderRequest } from '../../core/dataset/dataset.ts';
import type { ReplyWithBody } from '../../store/sources/kept-replies.ts';
import { redactBytes, type Secrets } from './redact.ts';
import type { Reply } from './transport.ts';

const MIB = 1024 * 1024;
/** Compressed, for all the replies of one source. */
export const MOST_KEPT_BYTES = 64 * MIB;
/** What is kept of a reply past that, and of an HTTP error's page. */
export const START_BYTES = 32 * 1024;

type Copy = Pick<ReplyWithBody, 'copy' | 'compressed'>;

export const NO_COPY: Copy = { copy: 'none', compressed: Bun.zstdCompressSync('') };

/** What may be kept of a reply, in at most `room` bytes. Secrets go first, so that the cut cannot leave half of one. */
export function copyOf({ status, bytes }: Reply, request: ProviderRequest, secrets: Secrets, room: number): Copy {
  if (request.givesSecret) return NO_COPY;
  const redacted = redactBytes(bytes, secrets);
  if (status === 200 || bytes.length <= START_BYTES) {
    const compressed = Bun.zstdCompressSync(redacted);
    if (compressed.length <= Math.max(room, START_BYTES))
      return { copy: redacted === bytes ? 'whole' : 'redacted', compressed };
  }
  return { copy: 'cut', compressed: Bun.zstdCompressSync(redacted.subarray(0, START_BYTES)) };
}
