import { afterAll, afterEach, beforeEach } from 'bun:test';
import { cleanUpEarlierFiles, runCleanUps } from './clean-up.ts';

const LOOPBACK = new Set(['127.0.0.1', 'localhost', '[::1]']);
const escaped: string[] = [];

function requireLoopback(target: string | URL): void {
  const { hostname, protocol } = new URL(target);
  if (LOOPBACK.has(hostname) || protocol === 'data:') return;
  escaped.push(hostname);
  throw new Error(`Tests may not reach ${hostname}.`);
}

globalThis.fetch = new Proxy(fetch, {
  async apply(real, self, args: Parameters<typeof fetch>) {
    requireLoopback(args[0] instanceof Request ? args[0].url : args[0]);
    return Reflect.apply(real, self, args);
  },
});
globalThis.WebSocket = new Proxy(WebSocket, {
  construct(real, args: [string | URL]) {
    requireLoopback(args[0]);
    return Reflect.construct(real, args);
  },
});

// The product reports a failed request instead of throwing, so the attempt itself must fail the test.
afterEach(() => {
  const hosts = escaped.splice(0);
  if (hosts.length > 0) throw new Error(`This test tried to reach ${hosts.join(', ')}.`);
});
beforeEach(cleanUpEarlierFiles);
afterAll(() => runCleanUps());
