import { join } from 'node:path';
import type { Json } from './calls.ts';
import { onCleanUp } from './clean-up.ts';
import { until } from './commands.ts';
import { tempPath } from './folders.ts';

const executable = process.env.STRIPE_MOCK ?? Bun.which('stripe-mock');

/** Where `STRIPE_MOCK` is set, as it is in CI, a program that is not there fails the tests. */
export const lacksStripeMock = executable === null;
if (lacksStripeMock)
  console.warn('The Stripe checkout tests are skipped: put stripe-mock on PATH, or name it in STRIPE_MOCK.');

export interface StripeMock {
  /** Throws if Stripe's OpenAPI description does not allow the request. */
  ask(method: string, path: string, body?: string, headers?: HeadersInit): Promise<Json>;
}

/** Stripe's own mock server. It checks each request and answers with a whole sample object, but remembers nothing. */
export async function stripeMock(): Promise<StripeMock> {
  const unix = join(tempPath(), 'stripe.sock');
  const child = Bun.spawn([executable ?? '', '-http-unix', unix], { stdout: 'ignore', stderr: 'inherit' });
  onCleanUp(() => child.kill());
  const ownHeaders = { authorization: 'Bearer sk_test_example', 'content-type': 'application/x-www-form-urlencoded' };
  const ask: StripeMock['ask'] = async (method, path, body, headers = ownHeaders) => {
    const reply = await fetch(`http://localhost${path}`, { unix, method, headers, body: body || undefined });
    if (reply.ok) return reply.json();
    throw new Error(`stripe-mock refused ${method} ${path}: ${await reply.text()}`);
  };
  await until(() => {
    if (child.exitCode !== null) throw new Error('stripe-mock did not start.');
    return ask('GET', '/v1/balance').catch(() => undefined);
  });
  return { ask };
}
