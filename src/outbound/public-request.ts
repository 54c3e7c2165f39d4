import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { ProviderError } from '../core/errors.ts';
import { isPublicAddress } from '../lib/addresses.ts';
import { readCapped } from '../lib/streams.ts';
import { SECOND } from '../lib/time/time.ts';
import { causeOf, userAgent, viaMirror } from './downloads/transport.ts';

const DEADLINE = 10 * SECOND;
const MAX_REPLY_BYTES = 64 * 1024;

export interface PublicRequest {
  readonly url: URL;
  readonly headers?: Readonly<Record<string, string>>;
  /** Makes it a POST, of whose reply only the status is read. */
  readonly body?: string;
  readonly mirror?: string;
  /** Only where the operator chose the URL, or allowed it. */
  readonly mayBePrivate?: boolean;
}

interface PublicReply {
  readonly status: number;
  readonly text: string;
}

const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

/** What can be told without looking the name up. */
export function isPlainlyPrivate(url: URL): boolean {
  const host = hostOf(url);
  return /(^|\.)localhost\.?$/.test(host) || (isIP(host) !== 0 && !isPublicAddress(host));
}

/** The URL with one of its name's addresses in place of the name. */
export function pinnedTo(url: URL, address: string): string {
  const target = new URL(url);
  target.hostname = isIP(address) === 6 ? `[${address}]` : address;
  return target.href;
}

/** The address is checked and then connected to as such, so a name cannot point elsewhere in between. */
export async function checkedTarget({ url, mirror, mayBePrivate }: PublicRequest): Promise<string> {
  if (mayBePrivate) return url.href;
  const refusal = new ProviderError(`${url.host} is a private address.`);
  if (isPlainlyPrivate(url)) throw refusal;
  if (mirror) return viaMirror(url, mirror);

  const addresses = await lookup(hostOf(url), { all: true });
  const chosen = addresses.find(({ family }) => family === 4) ?? addresses[0];
  if (!chosen || !addresses.every(({ address }) => isPublicAddress(address))) throw refusal;
  return pinnedTo(url, chosen.address);
}

/** Connects to `target`, but asks for the name in `url`, and holds the certificate to that name. */
export async function requestAt(target: string, { url, headers, body }: PublicRequest): Promise<PublicReply> {
  const response = await fetch(target, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { ...headers, host: url.host, 'user-agent': userAgent(), 'accept-encoding': 'identity' },
    body,
    tls: { serverName: url.hostname },
    redirect: 'manual',
    decompress: false,
    signal: AbortSignal.timeout(DEADLINE),
  });
  if (body !== undefined) {
    await response.body?.cancel();
    return { status: response.status, text: '' };
  }
  const bytes = await readCapped(response.body, MAX_REPLY_BYTES);
  if (!bytes) throw new ProviderError(`The reply from ${url.host} is over 64 KiB.`);
  return { status: response.status, text: bytes.toString() };
}

/** A small request to a URL that a stranger or a user chose. Redirects are not followed. */
export async function requestPublicUrl(request: PublicRequest): Promise<PublicReply> {
  const { url } = request;
  try {
    return await requestAt(await checkedTarget(request), request);
  } catch (error) {
    if (error instanceof ProviderError) throw error;
    throw new ProviderError(`${url.host} could not be reached (${causeOf(error, url.host)}).`);
  }
}
