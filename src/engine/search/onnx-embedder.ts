import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import runtimePath from 'onnxruntime-web/ort-wasm-simd-threaded.wasm' with { type: 'file' };
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import type { Embedder } from '../../core/ports/embedder.ts';
import { sha256 } from '../../lib/hash.ts';
import { graphIn } from './model.ts';

/** The length that sentence models are trained to. */
const MOST_TOKENS = 256;

function jsonIn(folder: string, name: string): Record<string, unknown> {
  const path = join(folder, name);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** The sum of the first `tokens` rows. Its direction is that of their mean. */
function pooled(states: Float32Array, dimensions: number, tokens: number): Float32Array {
  const vector = new Float32Array(dimensions);
  for (let at = 0; at < tokens * dimensions; at++) {
    vector[at % dimensions] = (vector[at % dimensions] as number) + (states[at] as number);
  }
  return vector;
}

/** A sentence model from a folder, run on one thread by the WebAssembly build of ONNX Runtime. */
export class OnnxEmbedder implements Embedder {
  readonly id: string;
  readonly batchSize = 16;
  private readonly graph: string;
  private readonly poolsFirstToken: boolean;
  private loaded: Promise<{ session: InferenceSession; tokenizer: Tokenizer }> | undefined;

  constructor(private readonly folder: string) {
    const graph = graphIn(folder);
    if (!graph) throw new Error('Its files are gone.');
    this.graph = graph;
    this.id = `onnx:${sha256(readFileSync(graph)).slice(0, 16)}`;
    this.poolsFirstToken = jsonIn(folder, '1_Pooling/config.json').pooling_mode_cls_token === true;
  }

  /** One at a time: in a quantised graph, texts that share a batch change each other's vectors. */
  async embed(texts: readonly string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) vectors.push(await this.embedOne(text));
    return vectors;
  }

  private async embedOne(text: string): Promise<Float32Array> {
    this.loaded ??= this.load();
    const { session, tokenizer } = await this.loaded;
    const all: number[] = tokenizer.encode(text).ids;
    const ids = all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS - 1), ...all.slice(-1)] : all;
    const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const feeds = session.inputNames.map((name) => [
      name,
      new Tensor('int64', BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt), [1, ids.length]),
    ]);
    const outputs = await session.run(Object.fromEntries(feeds));
    const { data, dims } = outputs.sentence_embedding ?? (outputs[session.outputNames[0] ?? ''] as Tensor);
    const tokens = dims.length < 3 || this.poolsFirstToken ? 1 : ids.length;
    return pooled(data as Float32Array, dims.at(-1) ?? 0, tokens);
  }

  private async load(): Promise<{ session: InferenceSession; tokenizer: Tokenizer }> {
    env.wasm.wasmBinary = readFileSync(runtimePath);
    env.wasm.numThreads = 1;
    const tokenizer = new Tokenizer(
      jsonIn(this.folder, 'tokenizer.json'),
      jsonIn(this.folder, 'tokenizer_config.json'),
    );
    return { session: await InferenceSession.create(readFileSync(this.graph)), tokenizer };
  }
}
