import type { ProviderRequest } from '../../core/dataset/dataset.ts';
import type { Provider, ProviderKeys } from '../../core/dataset/provider.ts';
import { distinct } from '../../lib/collections.ts';
import { cleanText } from '../../lib/text/text.ts';

const CREDENTIAL_HEADER = /key|token|secret|passw|auth|cookie|signature/i;
/** Narrower, since a query also has such names as `sortKey` and `authority`, whose values are in the data. */
const CREDENTIAL_PARAMETER =
  /^((api|app|access|auth|client|secret|security|subscription|user)[-_.]?)?(key|token|secret|password)$|^(sig|signature|appid)$/i;
const UNLIKE_A_WORD = /\d|.{16}/;
/** A shorter value turns up in data by chance, and is too short to be a credential. */
const SHORTEST_SECRET = 6;

/** What stands for each secret, by each of the ways in which it may be written. */
export type Secrets = Map<string, string>;

function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const form = String(new URLSearchParams({ '': secret })).slice(1);
  const url = encodeURIComponent(secret);
  const lowerUrl = url.replace(/%../g, (escaped) => escaped.toLowerCase());
  return distinct([secret, url, lowerUrl, form, json, json.replaceAll('/', '\\/'), Bun.escapeHTML(secret)]);
}

export function secretsOf({ key }: Provider, keys: ProviderKeys): Secrets {
  return new Map(
    (key?.variables ?? []).flatMap((variable) => {
      const value = keys[variable];
      return value ? spellingsOf(value).map((spelling) => [spelling, `[${variable}]`] as const) : [];
    }),
  );
}

/** Adds those that no variable holds: a token that was just issued, or a key written into an operator's own URL. */
export function addSecretsOf({ url, headers = {} }: Pick<ProviderRequest, 'url' | 'headers'>, secrets: Secrets): void {
  const credentials = [
    ...Object.entries(headers).filter(([name]) => CREDENTIAL_HEADER.test(name)),
    ...[...new URL(url).searchParams].filter(
      ([name, value]) => CREDENTIAL_PARAMETER.test(name) && UNLIKE_A_WORD.test(value),
    ),
  ];
  for (const [name, value] of credentials) {
    const secret = value.replace(/^(Bearer|Basic|Token) +/i, '');
    if (secret.length < SHORTEST_SECRET) continue;
    for (const spelling of spellingsOf(secret)) secrets.getOrInsert(spelling, `[${name}]`);
  }
}

const longestFirst = (secrets: Secrets): [string, string][] => [...secrets].sort(([a], [b]) => b.length - a.length);

export function redactText(text: string, secrets: Secrets): string {
  return longestFirst(secrets).reduce((rest, [secret, label]) => rest.replaceAll(secret, () => label), text);
}

/** Gives the very same bytes if they hold no secret. */
export function redactBytes(bytes: Uint8Array, secrets: Secrets): Uint8Array {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const found = [...secrets].filter(([secret]) => secret.length >= SHORTEST_SECRET && buffer.includes(secret));
  if (found.length === 0) return bytes;
  // Latin-1 gives one character for each byte, so a body in any encoding comes back unharmed.
  const asBytes = new Map(found.map(([secret, label]) => [Buffer.from(secret).toString('latin1'), label]));
  return Buffer.from(redactText(buffer.toString('latin1'), asBytes), 'latin1');
}

/** A URL as it may be shown. */
export function redactUrl(url: string, known: Secrets = new Map()): string {
  const secrets = new Map(known);
  addSecretsOf({ url }, secrets);
  return redactText(url, secrets);
}

/** A failure as it may be shown and stored. A provider may repeat our key in its reply, and a parser may quote that. */
export function printable(text: string, provider: Provider, keys: ProviderKeys): string {
  return cleanText(redactText(text, secretsOf(provider, keys)), 600);
}
