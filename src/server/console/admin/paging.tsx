/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import type { PageContext } from '../../http/pages/page-context.ts';

const PAGE_SIZE = 100;

/** The rows from `?from=`, and a link to the older ones. */
export async function pageOf<Row>(
  context: PageContext,
  list: (limit: number, offset: number) => Promise<Row[]>,
): Promise<{ rows: Row[]; older: VNode | false }> {
  const from = /^\d{1,9}$/.test(context.field('from')) ? Number(context.field('from')) : 0;
  const rows = await list(PAGE_SIZE + 1, from);
  const link = context.link(context.url.pathname, { from: String(from + PAGE_SIZE) });
  return {
    rows: rows.slice(0, PAGE_SIZE),
    older: rows.length > PAGE_SIZE && (
      <p>
        <a href={link}>Older</a>
      </p>
    ),
  };
}
