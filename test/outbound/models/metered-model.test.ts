import { expect, spyOn, test } from 'bun:test';
import type { Prompt } from '../../../src/core/ports/language-model.ts';
import { nextTurn } from '../../../src/lib/time/pacing.ts';
import { HOUR, SECOND } from '../../../src/lib/time/time.ts';
import { llmSettingsOf } from '../../../src/outbound/models/settings.ts';
import { completion, modelAt, saying, sentTo } from '../../domains/analysis/support.ts';
import { emptyDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';
import { hang, standIn } from '../../support/stand-in.ts';

const prompt = (material = 'Hello'): Prompt => ({ instructions: 'Answer.', material, maxTokens: 100, cacheMs: HOUR });

test("speaks Anthropic's API", async () => {
  const usage = { input_tokens: 30, output_tokens: 12 };
  const server = standIn((request) =>
    request
      .text()
      .then(() => Response.json({ content: [{ type: 'text', text: 'Hi' }], stop_reason: 'max_tokens', usage })),
  );
  const reply = await modelAt(server, { api: 'anthropic', key: 'sk-example' }).ask(prompt());
  expect(reply).toEqual({ ok: true, text: 'Hi', tokens: 42, isCached: false, isCutOff: true });
  expect(server.requests[0]?.url).toBe(`${server.url}/v1/messages`);
  expect(server.requests[0]?.headers.get('authorization')).toBe('Bearer sk-example');
  expect(await sentTo(server)).toEqual({
    model: 'example-model',
    system: 'Answer.',
    messages: [{ role: 'user', content: 'Hello' }],
    max_tokens: 100,
  });
});

test('equal prompts share one request, and thoughts are dropped', async () => {
  const server = saying('<think>Hm.</think>\nHi');
  const model = modelAt(server);
  const replies = [...(await Promise.all([model.ask(prompt()), model.ask(prompt())])), await model.ask(prompt())];
  expect(replies).toMatchObject([{ text: 'Hi' }, { text: 'Hi' }, { text: 'Hi', isCached: true }]);
  expect(server.requests).toHaveLength(1);
});

test.each([
  ['counted', { content: '' }, { reasoning_tokens: 100 }],
  ['beside the text', { content: 'H', reasoning_content: 'Hm' }, {}],
  ['in the text', { content: '<think>Hm' }, {}],
])('a model whose thoughts, %s, use up its tokens is given more', async (_, message, details) => {
  const server = standIn(async (request) => {
    if (((await request.json()) as { max_tokens: number }).max_tokens > 1000)
      return completion(`${'Hm. '.repeat(900)}</think>Hi`, 1000);
    const usage = { total_tokens: 110, completion_tokens_details: details };
    return Response.json({ choices: [{ message, finish_reason: 'length' }], usage });
  });
  const model = modelAt(server);
  expect([await model.ask(prompt('a')), await model.ask(prompt('b'))]).toMatchObject([{ text: 'Hi' }, { text: 'Hi' }]);
  expect(server.requests).toHaveLength(3);
});

test.each(['openai', 'anthropic'] as const)('%s: each failure is reported, once, and is not cached', async (api) => {
  const elsewhere = saying('Hi');
  const [silent, server] = [standIn(hang), standIn(hang)];
  expect(await modelAt(silent, { api, timeoutMs: 200 }).ask(prompt())).toMatchObject({ ok: false, kind: 'timeout' });
  const [model, fresh] = [modelAt(server, { api }), (): number => server.requests.splice(0).length];
  for (const [response, reason] of [
    [new Response('', { status: 429 }), 'HTTP 429'],
    [new Response('', { status: 404 }), '--llm-url'],
    [new Response('<html>', { headers: { 'content-type': 'text/html' } }), 'could not be read'],
    [Response.json({}), 'could not be read'],
    [Response.redirect(elsewhere.url, 307), 'could not be reached'],
  ] as const) {
    server.respond = () => response;
    expect(await model.ask(prompt())).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
    expect(fresh()).toBe(1);
  }
  expect(elsewhere.requests).toEqual([]);
});

test('the cap counts what was used, refunds a refusal, and outlasts a restart', async () => {
  const [dataDir, server] = [emptyDataDir(), standIn(() => new Response('', { status: 500 }))];
  const model = modelAt(server, { dailyTokens: 500 }, dataDir);
  for (const word of 'a b c d e f'.split(' '))
    expect(await model.ask(prompt(word))).toMatchObject({ kind: 'provider_error' });
  server.respond = () => completion('Hi', 220);
  expect([await model.ask(prompt('a')), await model.ask(prompt('b'))]).toMatchObject([{ ok: true }, { ok: true }]);

  const restarted = modelAt(server, { dailyTokens: 500 }, emptyDataDir(dataDir.path));
  expect(await restarted.ask(prompt('c'))).toMatchObject({ ok: false, kind: 'spending_cap' });
  expect(server.requests).toHaveLength(8);
});

test('calls at one moment cannot pass the cap together', async () => {
  const server = saying('Hi');
  const model = modelAt(server, { dailyTokens: 350 });
  await Promise.all(Array.from({ length: 10 }, (_, at) => model.ask(prompt(String(at)))));
  expect(server.requests).toHaveLength(3);
});

test('a slow reply reaches an MCP client, whose connection is kept for longer than the model may take', async () => {
  // OpenRouter sends spaces while its model works.
  const slow = standIn(() => new Response(spacesThenAnswer(), { headers: { 'content-type': 'application/json' } }));
  async function* spacesThenAnswer(): AsyncGenerator<string> {
    for (let sent = 0; sent < 10; sent++, await nextTurn()) yield ' ';
    yield await completion('tech info').text();
  }
  const llm = llmSettingsOf({ llmUrl: slow.url, llmModel: 'example-model' });
  using serving = spyOn(Bun, 'serve');
  const server = await testServer({ app: { llm } });
  const { body } = await server.call('classify_event', { text: 'A new phone' });
  expect(body.result.structuredContent).toMatchObject({ method: 'model', classification: { category: 'tech' } });
  expect(llm.timeoutMs).toBeGreaterThan(30 * SECOND);
  expect(serving.mock.lastCall[0].idleTimeout).toBeGreaterThan(llm.timeoutMs / SECOND);
});
