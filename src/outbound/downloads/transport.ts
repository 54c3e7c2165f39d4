import { MIMEType, promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { ProviderRequest } from '../../core/dataset/dataset.ts';
import type { Provider } from '../../core/dataset/provider.ts';
import { codeOf, messageOf, ProviderError } from '../../core/errors.ts';
import { PRODUCT, VERSION } from '../../core/version.ts';
import { sum } from '../../lib/collections.ts';
import { readCapped } from '../../lib/streams.ts';
import { formatCount } from '../../lib/text/text.ts';
import { describeDuration, SECOND } from '../../lib/time/time.ts';

const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
export const DEFAULT_TIMEOUT_MS = 60 * SECOND;
/** An error's page only helps the operator, so little is spent on it. */
const [ERROR_PAGE_BYTES, ERROR_PAGE_PATIENCE] = [64 * 1024, 2 * SECOND];
const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Only its start, unless the status is 200. */
  readonly bytes: Uint8Array;
}

export interface Transfer {
  readonly provider: Provider;
  readonly request: ProviderRequest;
  /** Sent to every host, unlike the request's own headers, which may hold a key. */
  readonly validators: Readonly<Record<string, string>>;
  readonly mirror: string | undefined;
  readonly contact: string | undefined;
  /** For a host that must be public: its URL with the address that was checked. */
  pinned(url: URL): Promise<string> | undefined;
}

export function charsetOf(contentType: string | null): string | undefined {
  try {
    return new MIMEType(contentType ?? '').params.get('charset') ?? undefined;
  } catch {
    return undefined;
  }
}

export function userAgent(contact?: string): string {
  return `${PRODUCT}/${VERSION} (self-hosted public-data collector${contact ? `; ${contact}` : ''})`;
}

/** Why a request failed. The runtime's message may quote the URL, so the code is preferred. */
export function causeOf(error: unknown, host: string): string {
  return codeOf(error) || messageOf(error).replace(/https?:\/\/\S+/g, host);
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
      throw new ProviderError(`${name}: ${host} did not answer within ${describeDuration(timeoutMs)}.`, {
        timedOut: true,
      });
    throw new ProviderError(`${name}: the transfer from ${host} failed (${causeOf(error, host)}).`);
  }
}

function mayReach({ hosts, manyPublishers }: Provider, url: URL, first: URL): boolean {
  if (url.protocol !== 'https:' && (url.protocol !== 'http:' || first.protocol !== 'http:')) return false;
  const site = first.host.replace(/^(www|feeds?|rss)\.(?=.+\.)/, '');
  return hosts.includes(url.host) || (manyPublishers === true && `.${url.host}`.endsWith(`.${site}`));
}

async function followRedirects(
  { provider, request, validators, mirror, contact, pinned }: Transfer,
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
    const target = await pinned(url);
    const isPinned = target !== undefined && !mirror;
    const response = await fetch(target ?? viaMirror(url, mirror), {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'user-agent': userAgent(contact),
        'accept-encoding': 'gzip',
        ...validators,
        ...(url.host === first.host && request.headers),
        ...(isPinned && { host: url.host }),
      },
      ...(isPinned && { tls: { serverName: url.hostname } }),
      body,
      signal,
      redirect: 'manual',
      decompress: false,
    });
    const { status, headers } = response;
    if (status === 200) return { status, headers, bytes: await readBody(response, request) };
    const location = headers.get('location');
    if (!REDIRECT_STATUSES.has(status) || !location) return { status, headers, bytes: await readErrorPage(response) };
    await response.body?.cancel();
    url = new URL(location, url);
    if (status < 307 || url.host !== first.host) body = undefined;
  }
  throw new ProviderError(`${request.name}: more than ${MAX_REDIRECTS} redirects.`);
}

const isGzipped = ({ headers }: Response): boolean => /gzip/i.test(headers.get('content-encoding') ?? '');

async function readErrorPage(response: Response): Promise<Uint8Array> {
  if (!response.body) return new Uint8Array();
  const unpacking = isGzipped(response) ? new DecompressionStream('gzip') : new TransformStream();
  const page = response.body.pipeThrough(unpacking, { signal: AbortSignal.timeout(ERROR_PAGE_PATIENCE) });
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of page) {
      chunks.push(chunk);
      if (sum(chunks.map(({ length }) => length)) >= ERROR_PAGE_BYTES) break;
    }
  } catch {
    // The status is the news, and what came of the page is all that there is.
  }
  return Buffer.concat(chunks);
}

/** We decompress here, because `fetch` would put no cap on what a small compressed body grows to. */
async function readBody(
  response: Response,
  { name, maxBytes = DEFAULT_MAX_BYTES }: ProviderRequest,
): Promise<Uint8Array> {
  const tooLarge = new ProviderError(`${name}: the reply is larger than the limit of ${formatCount(maxBytes)} bytes.`);
  const bytes = await readCapped(response.body, maxBytes);
  if (!bytes) throw tooLarge;
  if (!isGzipped(response)) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: maxBytes }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : error;
  });
}
