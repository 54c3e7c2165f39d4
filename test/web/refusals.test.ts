import { describe, expect, test } from 'bun:test';
import { Client as ClientV2, StreamableHTTPClientTransport as TransportV2 } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { catalogue } from '../../src/app/catalogue.ts';
import { addAccount } from '../support/accounts.ts';
import type { Json } from '../support/calls.ts';
import { lacksChromium } from '../support/chromium.ts';
import { onCleanUp } from '../support/clean-up.ts';
import { emptyDataDir } from '../support/folders.ts';
import { type TestServer, testServer } from '../support/server.ts';
import { drawnAfter, newHost } from './host.ts';

const TOOLS = [...catalogue.tools.values()].filter(({ view }) => view);
const FOR_AGENTS = /Tell the user|MCP error|POSTing|jsonrpc|[{}`]|get_\w+|cancelled/;
const LONGEST = 260;

/** Each words a refusal in its own way. */
async function clientsOf({ url }: TestServer, key: string): Promise<Client[]> {
  const [address, identity] = [new URL(`${url}/mcp`), { name: 'test', version: '1' }];
  const options = { requestInit: { headers: { 'x-worldmonitor-key': key } } };
  const [first, second] = [new Client(identity), new ClientV2(identity)];
  await first.connect(new StreamableHTTPClientTransport(address, options));
  await second.connect(new TransportV2(address, options));
  onCleanUp(() => Promise.all([first.close(), second.close()]));
  return [first, second];
}

/** A host passes a thrown refusal on as a cancellation, or as a result that is an error. */
async function messagesOf(client: Client, name: string, args: object): Promise<[string, Json][]> {
  try {
    return [['sendToolResult', await client.callTool({ name, arguments: args })]];
  } catch ({ message }) {
    return [
      ['sendToolCancelled', { reason: message }],
      ['sendToolResult', { isError: true, content: [{ type: 'text', text: message }] }],
    ];
  }
}

describe.skipIf(lacksChromium)('a refused call', () => {
  test('is put to a person in a sentence or two, by every view', async () => {
    const server = await testServer({ dataDir: emptyDataDir() });
    await server.dataDir.state.planLimits.set({ plan: 'free', period: 'daily', calls: 0 });
    const operators = await clientsOf(server, server.key);
    const free = await clientsOf(server, (await addAccount(server, 'free')).as);
    const host = await newHost(server);
    expect(TOOLS).not.toBeEmpty();

    for (const { name, example = {}, access } of TOOLS) {
      const frame = await host.open(name);
      const denial = access === 'subscription' ? /needs a paid plan.*See the plans/ : /are spent.*upgrade at/;
      const cases: [Client[], object, RegExp][] = [
        [operators, example, /No data.*does not mean that nothing happened/],
        [operators, { ...example, as_of: 'soon' }, /as_of: "soon" is not an ISO-8601 time/],
        [free, example, denial],
      ];
      for (const [clients, args, words] of cases) {
        for (const client of clients) {
          for (const [method, params] of await messagesOf(client, name, args)) {
            await drawnAfter(frame, () => host.tell(method, params));
            const text = await frame.locator('.notice').last().innerText();
            expect(text).toMatch(words);
            expect(text).not.toMatch(FOR_AGENTS);
            expect(text.length).toBeLessThan(LONGEST);
          }
        }
      }
      expect(await frame.getByRole('link').getAttribute('href')).toBe(`${server.url}/account`);
    }
    expect(host.faults).toEqual([]);
  });

  test('that the host never passes on does not leave the view waiting for good', async () => {
    const host = await newHost(await testServer());
    await host.page.clock.install();
    const frame = await host.open('get_market_data');
    await frame.getByText('Waiting for the answer').waitFor();
    await host.page.clock.runFor(60_000);
    expect(await frame.locator('main').innerText()).toContain('No answer has come');
  });
});
