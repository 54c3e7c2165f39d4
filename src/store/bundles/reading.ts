import { createReadStream, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createZstdDecompress } from 'node:zlib';
import bytes from 'bytes';
import { SetupError } from '../../core/errors.ts';
import { digestOf } from '../files.ts';
import { MAGIC, SEAL_BYTES, signerOf } from './format.ts';

export interface VerifiedBundle {
  /** The public key that signed it. Whether to trust that is the caller's to decide. */
  readonly signer: string;
  /** Throws before its end if the file is no longer the one that was verified. */
  lines(): AsyncGenerator<string>;
}

/** Nothing is decompressed until the signature is known to fit. */
export async function verifyBundle(path: string, maxBytes: number): Promise<VerifiedBundle> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new SetupError(`There is no file ${path}.`);
  const tooLarge = new SetupError(
    `${path} is, or unpacks to, over ${bytes(maxBytes)}, the limit that --max-size sets.`,
  );
  if (stats.size > maxBytes) throw tooLarge;
  const file = Bun.file(path);
  if (!MAGIC.equals(await file.slice(0, MAGIC.length).bytes())) {
    throw new SetupError(`${path} is not a bundle that this release reads. A backup is for \`worldmonitor restore\`.`);
  }
  const broken = new SetupError(`${path} is cut off, altered or unsigned: its signature does not fit. Copy it again.`);
  const sealAt = stats.size - SEAL_BYTES;
  if (sealAt <= MAGIC.length) throw broken;
  const digest = await digestOf(createReadStream(path, { end: sealAt - 1 }));
  const signer = signerOf(digest, Buffer.from(await file.slice(sealAt).bytes()));
  if (!signer) throw broken;

  async function* body(): AsyncGenerator<Buffer> {
    const hasher = new Bun.CryptoHasher('sha256').update(MAGIC);
    for await (const chunk of createReadStream(path, { start: MAGIC.length, end: sealAt - 1 })) {
      hasher.update(chunk);
      yield chunk;
    }
    if (!hasher.digest().equals(digest)) throw broken;
  }

  async function* capped(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge;
      yield chunk;
    }
  }

  async function* lines(): AsyncGenerator<string> {
    const input = new PassThrough();
    const unpacking = pipeline(body(), createZstdDecompress(), capped, input);
    // Its failure is thrown below. Until then it must not count as unhandled.
    unpacking.catch(() => undefined);
    yield* createInterface({ input });
    await unpacking;
  }

  return { signer, lines };
}
