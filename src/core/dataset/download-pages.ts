import type { Fetcher, ProviderRequest } from './dataset.ts';
import type { Document } from './document.ts';

export interface Paging {
  readonly maxPages: number;
  /** `page` counts from 1, and the first has no cursor. */
  request(page: number, cursor: string | undefined): ProviderRequest;
  /** Nothing on the last page. */
  nextCursor(page: Document): string | null | undefined;
}

/** Follows a provider's cursor to the last page or to `maxPages`. If any page fails, so does the whole. */
export async function downloadPages({ download }: Pick<Fetcher, 'download'>, paging: Paging): Promise<Document[]> {
  const pages: Document[] = [];
  const followed = new Set<string>();
  let cursor: string | undefined;
  while (pages.length < paging.maxPages) {
    const page = await download(paging.request(pages.length + 1, cursor));
    pages.push(page);
    cursor = paging.nextCursor(page) || undefined;
    // A server that ignores the cursor sends the same page for ever.
    if (!cursor || followed.has(cursor)) break;
    followed.add(cursor);
  }
  return pages;
}
