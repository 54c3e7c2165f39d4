import { ProviderError } from '../core/errors.ts';
import { SECOND } from '../lib/time/time.ts';
import { requestPublicUrl } from './public-request.ts';

export interface Webhook {
  readonly url: string;
  /** `whsec_` and base64. */
  readonly secret: string;
  /** The same on every try, so that the receiver can drop a repeat. */
  readonly id: string;
  readonly body: string;
  readonly mayBePrivate: boolean;
}

/** Signed as Standard Webhooks prescribes. Anything but a 2xx is a `ProviderError`. */
export async function sendWebhook({ url, secret, id, body, mayBePrivate }: Webhook, now: number): Promise<void> {
  const timestamp = String(Math.floor(now / SECOND));
  const key = Uint8Array.fromBase64(secret.slice('whsec_'.length));
  const signature = new Bun.CryptoHasher('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
  const { status } = await requestPublicUrl({ url: new URL(url), headers, body, mayBePrivate });
  if (status < 200 || status > 299)
    throw new ProviderError(`${new URL(url).host} answered HTTP ${status}.`, { status });
}
