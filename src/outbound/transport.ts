import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { ProviderRequest } from '../core/dataset.ts';
import { messageOf, ProviderError } from '../core/errors.ts';
import type { Provider } from '../core/provider.ts';
import { PRODUCT, VERSION } from '../core/version.ts';
import { readCapped } from '../lib/streams.ts';
import { formatCount } from '../lib/text.ts';
import { describeDuration, SECOND } from '../lib/time.ts';

const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
const DEFAULT_TIMEOUT_MS = 60 * SECOND;
const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Empty unless the status is 200. */
  readonly bytes: Uint8Array;
}

export interface Transfer {
  readonly provider: Provider;
  readonly request: ProviderRequest;
  /** Sent to every host, unlike the request's own headers, which may hold a key. */
  readonly validators: Readonly<Record<string, string>>;
  readonly mirror: string | undefined;
  readonly contact: string | undefined;
}

export function userAgent(contact?: string): string {
  return `${PRODUCT}/${VERSION} (self-hosted public-data collector${contact ? `; ${contact}` : ''})`;
}

/** Why a request failed. The runtime's message may quote the URL, so the code is preferred. */
export function causeOf(error: unknown, host: string): string {
  return Reflect.get(Object(error), 'code') ?? messageOf(error).replace(/https?:\/\/\S+/g, host);
}

export function viaMirror({ href, host, pathname, search }: URL, mirror: string | undefined): string {
  return mirror ? `${mirror}/${host}${pathname}${search}` : href;
}

/** The only `fetch` to a provider: declared hosts only, within a deadline and a size cap. */
export async function transfer(job: Transfer): Promise<Reply> {
  const { name, url, timeoutMs = DEFAULT_TIMEOUT_MS } = job.request;
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    return await followRedirects(job, signal);
  } catch (error) {
    if (error instanceof ProviderError) throw error;
    const host = new URL(job.mirror ?? url).host;
    if (signal.aborted)
      throw new ProviderError(`${name}: ${host} did not answer within ${describeDuration(timeoutMs)}.`);
    throw new ProviderError(`${name}: the transfer from ${host} failed (${causeOf(error, host)}).`);
  }
}

function mayReach({ hosts, manyPublishers }: Provider, url: URL, first: URL): boolean {
  if (url.protocol !== 'https:' && (url.protocol !== 'http:' || first.protocol !== 'http:')) return false;
  const site = first.host.replace(/^(www|feeds?|rss)\.(?=.+\.)/, '');
  return hosts.includes(url.host) || (manyPublishers === true && `.${url.host}`.endsWith(`.${site}`));
}

async function followRedirects(
  { provider, request, validators, mirror, contact }: Transfer,
  signal: AbortSignal,
): Promise<Reply> {
  const first = new URL(request.url);
  let url = first;
  let body = request.body;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!mayReach(provider, url, first)) {
      throw new ProviderError(
        `${request.name}: ${url.protocol}//${url.host} is not an address that ${provider.name} is known to use.`,
      );
    }
    const response = await fetch(viaMirror(url, mirror), {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'user-agent': userAgent(contact),
        'accept-encoding': 'gzip',
        ...validators,
        ...(url.host === first.host && request.headers),
      },
      body,
      signal,
      redirect: 'manual',
      decompress: false,
    });
    const { status, headers } = response;
    if (status === 200) return { status, headers, bytes: await readBody(response, request) };
    await response.body?.cancel();
    const location = headers.get('location');
    if (!REDIRECT_STATUSES.has(status) || !location) return { status, headers, bytes: new Uint8Array() };
    url = new URL(location, url);
    if (status < 307 || url.host !== first.host) body = undefined;
  }
  throw new ProviderError(`${request.name}: more than ${MAX_REDIRECTS} redirects.`);
}

/** We decompress here, because `fetch` would put no cap on what a small compressed body grows to. */
async function readBody(
  response: Response,
  { name, maxBytes = DEFAULT_MAX_BYTES }: ProviderRequest,
): Promise<Uint8Array> {
  const tooLarge = new ProviderError(`${name}: the reply is larger than the limit of ${formatCount(maxBytes)} bytes.`);
  const bytes = await readCapped(response.body, maxBytes);
  if (!bytes) throw tooLarge;
  if (!/gzip/i.test(response.headers.get('content-encoding') ?? '')) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: maxBytes }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : error;
  });
}
