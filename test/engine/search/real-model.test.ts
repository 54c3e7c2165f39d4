import { describe, expect, test } from 'bun:test';
import { join } from 'node:path';
import { getSimilarEvents } from '../../../src/domains/history/tools/get-similar-events.ts';
import { searchIntelHistory } from '../../../src/domains/history/tools/search-intel-history.ts';
import { embedLedger } from '../../../src/engine/search/embed-ledger.ts';
import { Embeddings } from '../../../src/store/search/embeddings.ts';
import { archive, keysOf, wire } from '../../domains/history/support.ts';
import { onCleanUp } from '../../support/clean-up.ts';
import { runProgram, startProgram, until } from '../../support/commands.ts';
import { tempPath } from '../../support/folders.ts';

/** The folder that `model pull` prints. */
const model = process.env.TEST_MODEL ?? '';

describe.skipIf(!model)('the real model', () => {
  test('finds paraphrases that share no word', async () => {
    const { OnnxEmbedder } = await import('../../../src/engine/search/onnx-embedder.ts');
    const embedder = new OnnxEmbedder(model);
    const { learn, call, dataDir } = archive();
    await learn(wire, 1, [
      { key: 'peace', title: 'Warring sides sign a ceasefire' },
      { key: 'loan', title: 'Lenders agreed on new terms for a mortgage scheme' },
      { key: 'quake', title: 'Strong earthquake shakes the coast' },
      { key: 'strike', title: 'Dockworkers walk out, halting container traffic' },
      { key: 'hack', title: 'Ransomware cripples a hospital network' },
    ]);
    await embedLedger(new Embeddings(dataDir.data), embedder, 60_000);
    const best = async (query: string) => keysOf((await call(searchIntelHistory, { query }, { embedder })).records)[0];
    expect(await best('truce agreed')).toBe('peace');
    expect(await best('tremor')).toBe('quake');
    expect(await best('port labour dispute')).toBe('strike');
    expect(keysOf((await call(searchIntelHistory, { query: 'truce agreed' })).records)).toEqual(['loan']);

    const similar = async (situation: string) =>
      keysOf((await call(getSimilarEvents, { situation }, { embedder })).records);
    expect(await similar('A cyberattack has locked the computers of several clinics')).toEqual(['hack']);
    expect(await similar('A recipe for apple pie. '.repeat(40))).toEqual([]);
  });

  test('an online server pulls it by itself', async () => {
    const mirror = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      fetch({ url }) {
        const [, file] = url.split('/huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main/');
        return file ? new Response(Bun.file(join(model, file))) : new Response('', { status: 404 });
      },
    });
    onCleanUp(() => mirror.stop(true));
    const data = tempPath();
    const server = await startProgram(data, ['serve', '--mirror', mirror.url.origin, '--commercial']);
    await until(() => Bun.file(join(data, 'models/all-MiniLM-L6-v2/onnx/model_quantized.onnx')).exists());
    await server.stop();
    expect((await runProgram(data, ['model', 'embed'])).code).toBe(0);
  });
});
