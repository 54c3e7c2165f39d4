import type { Provider } from '../../core/dataset/provider.ts';
import { ProviderError } from '../../core/errors.ts';
import { describeDuration } from '../../lib/time/time.ts';
import type { Routing } from './routing.ts';
import { userAgent, viaMirror } from './transport.ts';

export interface Subscription {
  readonly url: string;
  /** May hold a key. */
  readonly firstMessage: string;
  readonly maxSilence: number;
  /** Whether the message held data. What it throws ends the connection. */
  hear(message: string): boolean;
  /** Ends the connection without an error. */
  readonly signal: AbortSignal;
}

function connect({ hosts, name }: Provider, address: string, { mirror, contact }: Routing): WebSocket {
  const url = new URL(address);
  const { protocol, host } = url;
  if (protocol !== 'wss:' || !hosts.includes(host)) {
    throw new ProviderError(`${protocol}//${host} is not an address that ${name} is known to use.`);
  }
  const headers = { 'user-agent': userAgent(contact) };
  if (mirror) return new WebSocket(viaMirror(url, mirror.replace(/^http/, 'ws')), { headers });
  // Unlike `fetch`, a WebSocket has to be told of the proxy.
  return new WebSocket(address, { headers, proxy: process.env.HTTPS_PROXY || process.env.https_proxy || undefined });
}

/** The only WebSocket to a provider. It never reconnects: that is the scheduler's job. */
export async function holdSocket(provider: Provider, subscription: Subscription, routing: Routing): Promise<void> {
  const { url, firstMessage, maxSilence, hear, signal } = subscription;
  if (signal.aborted) return;
  const socket = connect(provider, url, routing);
  const { promise: ended, resolve, reject } = Promise.withResolvers<void>();
  const fail = (reason: string): void => reject(new ProviderError(`${provider.name} ${reason}.`));
  const silence = setTimeout(() => fail(`sent no data for ${describeDuration(maxSilence)}`), maxSilence);
  let opened = false;
  signal.addEventListener('abort', () => resolve());
  socket.onopen = () => {
    opened = true;
    socket.send(firstMessage);
  };
  socket.onclose = ({ code, reason }) =>
    fail(`${opened ? 'closed the connection' : 'could not be reached'} (${`${code} ${reason}`.trim()})`);
  socket.onmessage = ({ data }) => {
    try {
      // A binary frame arrives as a Buffer of UTF-8.
      if (hear(String(data))) silence.refresh();
    } catch (error) {
      reject(error);
    }
  };
  try {
    await ended;
  } finally {
    clearTimeout(silence);
    socket.onmessage = null;
    socket.terminate();
  }
}
