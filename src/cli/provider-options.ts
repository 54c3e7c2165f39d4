import { type Command, InvalidArgumentError, type Option } from 'commander';
import { catalogue } from '../catalogue.ts';
import { didYouMean, quote, webUrl } from '../lib/text.ts';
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

export function readProviderId(text: string, ...alsoAllowed: string[]): string {
  const ids = [...catalogue.providers.map(({ id }) => id), ...alsoAllowed];
  const id = text.toLowerCase();
  if (ids.includes(id)) return id;
  throw new InvalidArgumentError(
    `There is no provider ${quote(text)}.${didYouMean(text, ids) || ` Providers: ${ids.join(', ')}.`}`,
  );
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
    .addOption(setting('--contact <address>', 'your e-mail address or URL, told to providers').argParser(readContact))
    .addOption(listSetting('--enable <ids>', 'turn on opt-in providers, or "all"', (id) => readProviderId(id, 'all')))
    .addOption(listSetting('--disable <ids>', 'turn off providers', (id) => readProviderId(id)))
    .addOption(listSetting('--daily-cap <provider=n>', 'the most requests to a provider in a UTC day', readDailyCap))
    .addOption(setting('--commercial', 'turn off providers whose terms are non-commercial or unclear'));
}
