import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { Document } from '../core/dataset/document.ts';
import { SetupError } from '../core/errors.ts';
import { isEncoding } from '../formats/documents.ts';

function readEncoding(label: string): string {
  if (isEncoding(label)) return label;
  throw new InvalidArgumentError('Give the name of an encoding, such as utf-8, windows-1252 or shift_jis.');
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'how a text file is encoded, if it is not Unicode').argParser(readEncoding);
}

export function readDocument(path: string, maxMebibytes: number, charset?: string): Document {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new SetupError(`There is no file ${path}.`);
  if (stats.isDirectory()) throw new SetupError(`${path} is a folder. Name the files in it.`);
  if (stats.size > maxMebibytes * 1024 * 1024)
    throw new SetupError(`${path} is over the limit of ${maxMebibytes} MiB.`);
  return { name: basename(path), bytes: readFileSync(path), ...(charset && { charset }) };
}
