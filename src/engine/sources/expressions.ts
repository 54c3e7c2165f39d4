import { LRUCache } from 'lru-cache';
import { isObject } from '../../lib/collections.ts';
import { parseExpression, type Search, searchFor } from '../../lib/jmespath.ts';

/** A source's few expressions are applied to each of its rows. */
const searches = new LRUCache<string, Search>({
  max: 100,
  memoMethod: (expression) => searchFor(parseExpression(expression)),
});

function fieldsIn(node: unknown): string[] {
  if (Array.isArray(node)) return node.flatMap(fieldsIn);
  if (!isObject(node) || node.type === 'Literal') return [];
  return node.type === 'Field' ? [String(node.name)] : fieldsIn([node.children, node.value]);
}

/** The names that a JMESPath expression reads. Throws if it is not one. */
export function fieldsOf(expression: string): string[] {
  return fieldsIn(parseExpression(expression));
}

/** Undefined for null and for blank text. */
export function evaluate(expression: string | undefined, data: unknown): unknown {
  const value = expression === undefined ? null : searches.memo(expression)(data);
  return value === null || (typeof value === 'string' && !value.trim()) ? undefined : value;
}
