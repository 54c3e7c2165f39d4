import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, messageOf, SetupError } from '../core/errors.ts';
import { randomHex } from '../lib/hash.ts';

export function syncToDisk(path: string): void {
  const descriptor = openSync(path, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export async function digestOf(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const hasher = new Bun.CryptoHasher('sha256');
  for await (const chunk of chunks) hasher.update(chunk);
  return hasher.digest();
}

/** An error's message, or the plain fact if the disk is full. */
export function storageProblem(error: unknown): string {
  const isFull = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(codeOf(error));
  return isFull ? 'the disk is full' : messageOf(error);
}

/** `path` appears whole or not at all, and never over another file. `write` gets a name beside it to write to. */
export async function writeNewFile<T>(path: string, write: (unfinished: string) => Promise<T>): Promise<T> {
  if (statSync(path, { throwIfNoEntry: false })) throw new SetupError(`${path} exists. Name a new file.`);
  if (!statSync(dirname(path), { throwIfNoEntry: false })) throw new SetupError(`There is no folder ${dirname(path)}.`);
  const unfinished = `${path}.${randomHex(4)}.part`;
  try {
    const result = await write(unfinished);
    syncToDisk(unfinished);
    renameSync(unfinished, path);
    return result;
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw error instanceof SetupError ? error : new SetupError(`${path} was not written: ${storageProblem(error)}.`);
  }
}
