import type Stripe from 'stripe';
import { SECOND } from '../lib/time/time.ts';
import { viaMirror } from './downloads/transport.ts';

/** The library is large, so it is loaded on first use. */
export async function stripeClient(key: string, mirror: string | undefined): Promise<Stripe> {
  const { default: Client } = await import('stripe');
  const send = (url: string, init?: RequestInit): Promise<Response> => fetch(viaMirror(new URL(url), mirror), init);
  return new Client(key, {
    httpClient: Client.createFetchHttpClient(send as typeof fetch),
    timeout: 15 * SECOND,
    maxNetworkRetries: 1,
    telemetry: false,
  });
}
