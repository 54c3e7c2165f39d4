import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Access } from '../access/access.ts';
import { catalogue } from '../app/catalogue.ts';
import type { Installation } from '../app/context.ts';
import { buildCallPath, localAccess } from '../app/server.ts';
import type { Catalogue } from '../core/catalogue.ts';
import { SetupError } from '../core/errors.ts';
import type { CallPath } from '../engine/call/call-path.ts';
import { prepareDemo } from '../engine/collect/demo.ts';
import { type ModelChoice, modelChoiceOf } from '../engine/search/model.ts';
import { withAddedSources } from '../engine/sources/catalogue.ts';
import { type LlmOptions, llmSettingsOf } from '../outbound/models/settings.ts';
import { Folder } from '../store/data-dir.ts';
import { type DataOptions, folderPath } from './options.ts';
import { checkProviderIds, type ProviderOptions } from './provider-options.ts';

export function openFolder(options: DataOptions, demo = false): Folder {
  return new Folder(folderPath(options, demo));
}

export const folderExists = (options: DataOptions): boolean => existsSync(join(folderPath(options), 'data.db'));

/** A mistyped --data must not give a backup or a bundle of nothing. */
export function openExistingFolder(options: DataOptions): Folder {
  if (folderExists(options)) return openFolder(options);
  throw new SetupError(`${folderPath(options)} has no data. Name the data folder with --data.`);
}

export const catalogueOf = ({ data }: Folder): Catalogue => withAddedSources(catalogue, data);

export function installationOf(folder: Folder, options: ProviderOptions & ModelChoice & LlmOptions): Installation {
  const { offline = false, mirror, contact, enable = [], disable = [], commercial = false, dailyCap = [] } = options;
  const dailyCaps = Object.fromEntries(dailyCap.map((cap) => cap.split('=')).map(([id, count]) => [id, Number(count)]));
  checkProviderIds(folder, [...enable.filter((id) => id !== 'all'), ...disable, ...Object.keys(dailyCaps)]);
  return {
    catalogue: catalogueOf(folder),
    folder,
    choice: { enable, disable, commercial, keys: process.env, contact },
    routing: { offline, mirror, contact, dailyCaps },
    clock: Date.now,
    model: modelChoiceOf(options),
    llm: llmSettingsOf(options),
  };
}

/** For a command that works on accounts, keys or limits. */
export async function withAccess(options: DataOptions, work: (access: Access) => Promise<void>): Promise<void> {
  using folder = openFolder(options);
  await work(localAccess(installationOf(folder, { offline: true })));
}

/** For a command that calls tools without a server. */
export async function withCallPath<T>(
  options: DataOptions & ProviderOptions & { readonly demo?: boolean },
  work: (callPath: CallPath) => Promise<T>,
): Promise<T> {
  using folder = openFolder(options, options.demo);
  if (options.demo) await prepareDemo(folder, catalogue);
  const installation = installationOf(folder, options);
  return await work(buildCallPath(installation, localAccess(installation)));
}
