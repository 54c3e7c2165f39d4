import type { VNode } from 'preact';
import { distinct, isObject } from '../../lib/collections.ts';
import { formatNumber } from './format.ts';
import { Link, Scroll } from './parts.tsx';

const MOST_ROWS = 50;

const isFlat = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isShort = (value: unknown): boolean => isFlat(value) || (Array.isArray(value) && value.every(isFlat));

function Cell({ value }: { value: unknown }): VNode {
  if (value === null || value === undefined) return <span class="muted">{value === null ? 'null' : ''}</span>;
  if (typeof value === 'string') return <Link url={value}>{value}</Link>;
  if (Array.isArray(value) && value.every(isFlat)) return <bdi>{value.map(String).join(', ') || 'none'}</bdi>;
  return isFlat(value) ? <span class="number">{String(value)}</span> : <code>{JSON.stringify(value)}</code>;
}

function Table({ rows }: { rows: readonly unknown[] }): VNode {
  const shown = rows.slice(0, MOST_ROWS).map((row): Record<string, unknown> => (isObject(row) ? row : { value: row }));
  const columns = distinct(shown.flatMap(Object.keys));
  return (
    <Scroll>
      <table class="shaped small">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, at) => (
            <tr key={at}>
              {columns.map((column) => (
                <td key={column}>
                  <Cell value={row[column]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && <p class="facts">{`The first ${MOST_ROWS} of ${formatNumber(rows.length)}.`}</p>}
    </Scroll>
  );
}

/** Any JSON, as tables and named values. */
export function AnyShape({ value }: { value: unknown }): VNode {
  if (isShort(value)) return <Cell value={value} />;
  if (Array.isArray(value)) return <Table rows={value} />;
  const members = Object.entries(value as object).filter(([name]) => name !== 'dataStatus');
  return (
    <dl class="pairs">
      {members.map(([name, member]) => [
        <dt key={`name ${name}`} class={isShort(member) ? '' : 'wide'}>
          {name}
        </dt>,
        <dd key={name} class={isShort(member) ? '' : 'wide'}>
          <AnyShape value={member} />
        </dd>,
      ])}
    </dl>
  );
}
