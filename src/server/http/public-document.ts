import { lazily } from '../../lib/memo.ts';
import { preflight } from './cors.ts';
import { errorResponse } from './request-context.ts';
import type { Routes } from './routes.ts';

/** A document that any origin may read without a credential. It is built on first use. */
export function publicDocument(contentType: string, build: () => string): () => Response {
  const text = lazily(build);
  return () =>
    new Response(text(), { headers: { 'content-type': contentType, 'cache-control': 'public, max-age=300' } });
}

export function addDocument(routes: Routes, path: string, document: () => Response): void {
  routes
    .get(path, document)
    .options(path, preflight)
    .all(path, () => errorResponse(405, 'Use GET.', { allow: 'GET, HEAD, OPTIONS' }));
}
