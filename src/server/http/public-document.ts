import { lazily } from '../../lib/memo.ts';
import { ALLOWED_METHODS, preflight } from './cors.ts';
import { errorResponse, type Handler } from './request-context.ts';

export const isRead = ({ method }: Request): boolean => method === 'GET' || method === 'HEAD';

/** Serves a document that any origin may read without a credential. It is built on first use. */
export function publicDocument(contentType: string, build: () => string): Handler {
  const text = lazily(build);
  return ({ request }) => {
    if (request.method === 'OPTIONS') return preflight();
    if (!isRead(request)) return errorResponse(405, 'Use GET.', { allow: ALLOWED_METHODS.replace('POST, ', '') });
    return new Response(text(), { headers: { 'content-type': contentType, 'cache-control': 'public, max-age=300' } });
  };
}
