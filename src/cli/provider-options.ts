import { type Command, InvalidArgumentError, type Option } from 'commander';
import { catalogue } from '../app/catalogue.ts';
import { UsageError } from '../core/errors.ts';
import { withEverySource } from '../engine/sources/catalogue.ts';
import { nearestFew, quote, webUrl } from '../lib/text/text.ts';
import type { DataDir } from '../store/data-dir.ts';
import { listSetting, readBaseUrl, setting } from './options.ts';

export interface ProviderOptions {
  readonly offline?: boolean;
  readonly mirror?: string;
  readonly contact?: string;
  readonly enable?: string[];
  readonly disable?: string[];
  readonly commercial?: boolean;
  /** Each is `provider=requests`. */
  readonly dailyCap?: string[];
}

export const readProviderId = (text: string): string => text.toLowerCase();

/** Only the folder knows the sources that the operator has added. */
export function checkProviderIds({ data }: DataDir, given: readonly string[]): void {
  if (given.length === 0) return;
  const ids = withEverySource(catalogue, data).providers.map(({ id }) => id);
  const unknown = given.find((id) => !ids.includes(id));
  if (unknown === undefined) return;
  throw new UsageError(`There is no provider ${quote(unknown)}.${nearestFew(unknown, ids)}`);
}

function readDailyCap(text: string): string {
  const [, id, requests] = text.match(/^(.+)=(\d{1,9})$/) ?? [];
  if (!id) throw new InvalidArgumentError('Give PROVIDER=REQUESTS, such as kalshi=500.');
  return `${readProviderId(id)}=${requests}`;
}

/** It goes into a comment of the User-Agent, so it is printable ASCII without brackets or backslashes. */
function readContact(text: string): string {
  const given = text.trim().replace(/^mailto:/i, '');
  if (given === '') return '';
  const url = URL.parse(webUrl(given) ?? '');
  const contact = url?.href ?? given;
  const isSound = url ? !url.username && !url.password : /^[^@:<>]+@[^@:<>.]+(\.[^@:<>.]+)+$/.test(given);
  if (isSound && /^[!-~]{1,200}$/.test(contact) && !/[()\\]/.test(contact)) return contact;
  throw new InvalidArgumentError('Give one e-mail address or http(s) URL, such as ops@example.org.');
}

export function offlineOption(): Option {
  return setting('--offline', 'make no request to any provider');
}

export function addProviderOptions(command: Command): Command {
  return command
    .addOption(offlineOption())
    .addOption(setting('--mirror <url>', 'send provider requests to URL/<host>/<path> instead').argParser(readBaseUrl))
    .addOption(
      setting('--contact <address>', 'your e-mail address or URL, told to providers in the User-Agent').argParser(
        readContact,
      ),
    )
    .addOption(listSetting('--enable <ids>', 'turn on opt-in providers, or "all"', readProviderId))
    .addOption(listSetting('--disable <ids>', 'turn off providers', readProviderId))
    .addOption(listSetting('--daily-cap <provider=n>', 'the most requests to a provider in a UTC day', readDailyCap))
    .addOption(setting('--commercial', 'turn off providers whose terms are non-commercial or unclear'));
}
