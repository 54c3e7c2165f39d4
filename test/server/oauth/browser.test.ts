import { expect, test } from 'bun:test';
import { type OAuthClientProvider, UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { COMMAND_LINE } from '../../../src/access/accounts/audit.ts';
import { HOUR } from '../../../src/lib/time/time.ts';
import { PASSWORD } from '../../support/accounts.ts';
import type { Json } from '../../support/calls.ts';
import { lacksChromium, newTab } from '../../support/chromium.ts';
import { standIn } from '../../support/stand-in.ts';
import { behindTlsProxy } from '../../support/tls-proxy.ts';

function rememberingProvider(redirectUrl: string, kept: Json): OAuthClientProvider {
  const keep = (name: string) => (value: unknown) => void Reflect.set(kept, name, value);
  return {
    redirectUrl,
    clientMetadata: { client_name: 'Desk <b>agent</b>', redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    redirectToAuthorization: keep('consentUrl'),
  };
}

test.skipIf(lacksChromium)(
  'from the first-admin link to a revoked client, in Chromium with the official SDK, through a TLS proxy',
  async () => {
    const { server, publicUrl, certificate } = await behindTlsProxy();
    const trusting = (url: string | URL, init?: RequestInit): Promise<Response> =>
      fetch(url, { ...init, tls: { ca: Bun.file(certificate) } });
    const admin = await newTab();
    await admin.page.goto((await server.access.links.forFirstAdmin()) ?? '');
    await admin.page.getByLabel('E-mail address').fill('admin@example.com');
    await admin.page.getByLabel('New password').fill(PASSWORD);
    await admin.page.getByRole('button', { name: 'Create admin' }).click();
    await admin.page.getByLabel('E-mail address').fill('colleague@example.com');
    await admin.page.getByRole('button', { name: 'Invite' }).click();

    const { page, faults } = await newTab();
    await page.goto(await admin.page.getByRole('status').locator('pre').innerText());
    await page.getByLabel('New password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Save password' }).click();
    await page.getByRole('button', { name: 'Sign out' }).click();

    const kept: Json = {};
    const callback = standIn(() => new Response('Connected.'));
    const authProvider = rememberingProvider(`${callback.url}/callback`, kept);
    const transport = (): StreamableHTTPClientTransport =>
      new StreamableHTTPClientTransport(new URL(`${publicUrl}/mcp/signin`), { authProvider, fetch: trusting });
    const client = new Client({ name: 'test', version: '1' });
    const first = transport();
    await expect(new Client({ name: 'test', version: '1' }).connect(first)).rejects.toBeInstanceOf(UnauthorizedError);
    await page.goto(kept.consentUrl.href);
    expect(await page.locator('bdi').innerText()).toBe('Desk <b>agent</b>');
    await page.getByLabel('E-mail address').fill('colleague@example.com');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByLabel('Password').press('Enter');
    await page.waitForURL(`${callback.url}/**`);
    await first.finishAuth(new URL(page.url()).searchParams.get('code') ?? '');
    await client.connect(transport());

    server.advance(HOUR);
    expect((await client.callTool({ name: 'get_mcp_allowance' })).structuredContent).toMatchObject({ limit: 50 });
    await server.dataDir.state.planLimits.set({ plan: 'pro', period: 'daily', calls: 0 });
    await expect(client.callTool({ name: 'get_natural_disasters' })).rejects.toThrow('Wait until 00:00 UTC');

    await server.access.accounts.setPlan(
      await server.access.accounts.named('colleague@example.com'),
      'free',
      null,
      COMMAND_LINE,
    );
    await expect(client.callTool({ name: 'get_airspace', arguments: { country_code: 'IR' } })).rejects.toThrow(
      'needs a paid plan',
    );

    await page.goto(`${publicUrl}/account`);
    await page.getByLabel('E-mail address').fill('colleague@example.com');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByRole('button', { name: 'Disconnect' }).click();
    await page.getByText('No client is connected.').waitFor();
    await expect(client.callTool({ name: 'get_mcp_allowance' })).rejects.toThrow();
    expect([...admin.faults, ...faults]).toEqual([]);
  },
);
