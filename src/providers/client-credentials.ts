import { Type } from '@sinclair/typebox';
import type { Download } from '../core/dataset/dataset.ts';
import { type Document, unreadable } from '../core/dataset/document.ts';
import { readJson } from '../formats/documents.ts';

const Token = Type.Object({ access_token: Type.String({ pattern: '^[!-~]+$' }) });

function readToken(document: Document): string {
  try {
    return readJson(document, Token).access_token;
  } catch {
    // The parser's own message may quote the token.
    throw unreadable(document, 'it holds no access token.');
  }
}

/** The header for a provider's API, by OAuth's client credentials grant. `basic` is `id:secret`. */
export async function bearerHeader(
  download: Download,
  url: string,
  { form, basic }: { readonly form?: Record<string, string>; readonly basic?: string },
): Promise<Record<string, string>> {
  const reply = await download({
    name: 'token.json',
    url,
    givesSecret: true,
    headers: {
      'content-type': 'application/x-www-form-urlencoded',
      ...(basic && { authorization: `Basic ${Buffer.from(basic).toString('base64')}` }),
    },
    body: String(new URLSearchParams({ grant_type: 'client_credentials', ...form })),
  });
  return { authorization: `Bearer ${readToken(reply)}` };
}
