import { expect, test } from 'bun:test';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../../src/lib/hash.ts';
import { pullModel } from '../../../src/outbound/models/model-hub.ts';
import { Embeddings } from '../../../src/store/search/embeddings.ts';
import { conceptsOf } from '../../domains/history/support.ts';
import type { Json } from '../../support/calls.ts';
import { onCleanUp } from '../../support/clean-up.ts';
import { runProgram, startProgram, until } from '../../support/commands.ts';
import { emptyDataDir, tempPath } from '../../support/folders.ts';

function serving(fetch: (request: Request) => Response | Promise<Response>): string {
  const server = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch });
  onCleanUp(() => server.stop(true));
  return server.url.origin;
}

test('a pull stores only what matches its checksum, asks once, and mends a damaged file', async () => {
  const asked: string[] = [];
  let body = 'wrong';
  const mirror = serving(({ url }) => {
    asked.push(new URL(url).pathname);
    return new Response(body);
  });
  const model = { name: 'org/tiny', files: [{ path: 'graph.onnx', bytes: 5, sha256: sha256('right') }] };
  const folder = tempPath();
  await expect(pullModel(folder, { model, mirror })).rejects.toThrow('checksum');
  expect(readdirSync(folder)).toEqual([]);

  body = 'right';
  await pullModel(folder, { model, mirror });
  await pullModel(folder, { model, mirror });
  expect(asked).toEqual(Array(2).fill('/huggingface.co/org/tiny/resolve/main/graph.onnx'));
  writeFileSync(join(folder, 'graph.onnx'), 'ri');
  await pullModel(folder, { model, mirror });
  expect(readFileSync(join(folder, 'graph.onnx'), 'utf8')).toBe('right');
});

test.each([
  [['model', 'pull'], 1, '--offline'],
  [['model', 'embed'], 1, 'model pull'],
  [['model', 'embed', '--model', 'nowhere'], 2, 'tokenizer.json'],
  [['model', 'embed', '--embeddings-url', 'http://127.0.0.1:1/v1'], 2, '--embeddings-model'],
  [['serve', '--keep-days', '1'], 2, 'at least 8'],
])('%j names the fix', async (args, code, fix) => {
  expect(await runProgram(tempPath(), args)).toMatchObject({ code, stderr: expect.stringContaining(fix) });
});

test('a server embeds in the background through an API, and outlives its failure', async () => {
  let isDown = false;
  const base = serving(async (request) => {
    const { model, input } = (await request.json()) as Json;
    const isSound =
      request.url.endsWith('/v1/embeddings') &&
      request.headers.get('authorization') === 'Bearer secret' &&
      model === 'toy';
    if (isDown || !isSound) return new Response('no', { status: 503 });
    return Response.json({
      data: input.map((text: string, index: number) => ({ index, embedding: conceptsOf(text) })).reverse(),
    });
  });
  const path = tempPath();
  const server = await startProgram(path, ['demo', '--embeddings-url', `${base}/v1`, '--embeddings-model', 'toy'], {
    env: { WM_EMBEDDINGS_KEY: 'secret' },
  });
  const key = await until(() => server.printed().match(/Key +(\S+)/)?.[1]);
  const search = async (): Promise<Json> => {
    const request = { method: 'POST', headers: { 'x-worldmonitor-key': key }, body: '{"query":"armistice"}' };
    return (await fetch(`${server.url}/api/intelligence/v1/search-intel-history`, request)).json();
  };
  const embeddings = new Embeddings(emptyDataDir(path).data);
  await until(() => embeddings.embedderId() && embeddings.countWaiting() === 0);
  const { method, note, records } = await search();
  expect(method).toBe('semantic');
  expect(note).toBeFalsy();
  expect(records[0].title).toMatch(/truce|ceasefire/i);

  isDown = true;
  expect(await search()).toMatchObject({ method: 'lexical', note: expect.stringContaining('HTTP 503') });
  expect(await server.stop()).toBe(0);
});
