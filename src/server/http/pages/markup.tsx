/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { toIso } from '../../../lib/time/time.ts';
import { Scroll } from '../../../web/ui/parts.tsx';

/** Preact leaves `>` in a value, and an empty value without its quotes. Scripts that fill in our forms misread both. */
export function toHtml(content: ComponentChildren): string {
  // biome-ignore lint/complexity/noUselessFragments: the renderer takes an element, and this may be text
  return renderToString(<>{content}</>)
    .replace(/="[^"]*"/g, (value) => value.replaceAll('>', '&gt;'))
    .replaceAll('" value/>', '" value=""/>');
}

export function Card({ children }: { children: ComponentChildren }): VNode {
  return <section class="card stack tight">{children}</section>;
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <Card>
      <h2>{title}</h2>
      {children}
    </Card>
  );
}

interface TableProps<Row> {
  readonly rows: readonly Row[];
  /** How each column draws a row, by its heading. */
  readonly columns: Readonly<Record<string, (row: Row) => ComponentChildren>>;
  readonly whenEmpty?: string;
}

export function Table<Row>({ rows, columns, whenEmpty }: TableProps<Row>): VNode {
  if (rows.length === 0) return <p class="muted">{whenEmpty}</p>;
  return (
    <Scroll>
      <table class="folding">
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {Object.entries(columns).map(([heading, cell]) => (
                <td data-heading={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroll>
  );
}

export function Time({ at }: { at: number }): VNode {
  const iso = toIso(at);
  return <time dateTime={iso}>{iso.slice(0, 16).replace('T', ' ')} UTC</time>;
}
