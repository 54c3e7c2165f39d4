import { Type } from '@sinclair/typebox';
import { ProviderError } from '../../core/errors.ts';
import type { Embedder } from '../../core/ports/embedder.ts';
import { readJson } from '../../formats/documents.ts';
import { SECOND } from '../../lib/time/time.ts';

const Reply = Type.Object({
  data: Type.Array(
    Type.Object({ index: Type.Optional(Type.Integer()), embedding: Type.Array(Type.Number(), { minItems: 1 }) }),
  ),
});

/** A caller waits for a single text, and is better served by words than by a long wait. */
const [QUERY_TIMEOUT, BATCH_TIMEOUT] = [10 * SECOND, 120 * SECOND];

/** An OpenAI-compatible API, named by its base (`…/v1`) or in full. Errors reach callers, so they hold no URL and no key. */
export function urlEmbedder(url: string, model: string, key: string | undefined): Embedder {
  const endpoint = url.endsWith('/embeddings') ? url : `${url}/embeddings`;
  return {
    id: `api:${model}`,
    batchSize: 32,
    async embed(input) {
      const response = await fetch(endpoint, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ model, input, encoding_format: 'float' }),
        redirect: 'error',
        signal: AbortSignal.timeout(input.length > 1 ? BATCH_TIMEOUT : QUERY_TIMEOUT),
      }).catch(() => {
        throw new ProviderError('The embeddings API did not answer.');
      });
      if (!response.ok) throw new ProviderError(`The embeddings API answered HTTP ${response.status}.`);
      const { data } = readJson({ name: "The embeddings API's reply", bytes: await response.bytes() }, Reply);
      if (data.length !== input.length) {
        throw new ProviderError(`The embeddings API gave ${data.length} vectors for ${input.length} texts.`);
      }
      return data
        .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
        .map(({ embedding }) => Float32Array.from(embedding));
    },
  };
}
