import { describe } from 'bun:test';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Document } from '../../src/core/dataset/document.ts';

/** Real replies belong to their publishers, so they are kept outside the project. */
const FOLDER = resolve(process.env.WM_RECORDINGS ?? join(import.meta.dir, '../../../shared/providers'));

const hasRecordings = existsSync(FOLDER);
if (!hasRecordings) console.warn(`The tests on real recordings are skipped: ${FOLDER} does not exist.`);

export const describeRecordings = describe.skipIf(!hasRecordings);

/** Call it inside a test, not while tests are declared. `name` is the one that the provider gives the file. */
export function recording(provider: string, file: string, name = basename(file)): Document {
  return { name, bytes: readFileSync(join(FOLDER, provider, file)) };
}
