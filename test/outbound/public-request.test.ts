import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { pinnedTo } from '../../src/outbound/public-request.ts';
import { sendWebhook } from '../../src/outbound/webhook.ts';
import { standIn } from '../support/stand-in.ts';
import { selfSigned } from '../support/tls-proxy.ts';

const MODULE = join(import.meta.dir, '../../src/outbound/public-request.ts');

/** Asks for each name in turn at one loopback address. In a new process, since authorities are read only at the start. */
async function askPinned(certified: string, names: string[], { isTrusted = true } = {}): Promise<string[]> {
  const { key, certificate } = await selfSigned(certified);
  await using server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    tls: { key: Bun.file(key), cert: Bun.file(certificate) },
    fetch: ({ headers }) => new Response(`served ${headers.get('host')?.split(':')[0]}`),
  });
  const script = `
    const { pinnedTo, requestAt } = await import(${JSON.stringify(MODULE)});
    for (const name of ${JSON.stringify(names)}) {
      const url = new URL('https://' + name + ':${server.port}/');
      console.log(await requestAt(pinnedTo(url, '127.0.0.1'), { url }).then(({ text }) => text, ({ code }) => code));
    }`;
  const env = isTrusted ? { NODE_EXTRA_CA_CERTS: certificate } : {};
  return (await Bun.spawn([process.execPath, '-e', script], { env }).stdout.text()).trim().split('\n');
}

test('at a pinned address the certificate must fit the name, even after a good connection for another', async () => {
  expect(await askPinned('DNS:a.localhost', ['a.localhost', 'b.localhost'])).toEqual([
    'served a.localhost',
    'ERR_TLS_CERT_ALTNAME_INVALID',
  ]);
});

test('a certificate for the address alone, or from an unknown authority, is refused', async () => {
  expect(await askPinned('IP:127.0.0.1', ['a.localhost'])).toEqual(['ERR_TLS_CERT_ALTNAME_INVALID']);
  expect(await askPinned('DNS:a.localhost', ['a.localhost'], { isTrusted: false })).toEqual([
    'DEPTH_ZERO_SELF_SIGNED_CERT',
  ]);
});

test('pinning changes only the host, in both families', () => {
  const url = new URL('https://a.localhost:8443/hook?id=1');
  expect([pinnedTo(url, '127.0.0.1'), pinnedTo(url, '::1')]).toEqual([
    'https://127.0.0.1:8443/hook?id=1',
    'https://[::1]:8443/hook?id=1',
  ]);
});

test('a webhook is delivered by any 2xx, however long the page that comes with it', async () => {
  const { url } = standIn(() => new Response('x'.repeat(100_000)));
  const webhook = { url, secret: 'whsec_AAAA', id: 'msg_1', body: '{}', mayBePrivate: true };
  await expect(sendWebhook(webhook, 0)).resolves.toBeUndefined();
});
