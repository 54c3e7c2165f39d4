import jmespath from 'jmespath';
import { isObject } from '../../lib/collections.ts';

// The library exports `compile`, which its published types omit.
const { compile, search } = jmespath as typeof jmespath & { compile(expression: string): unknown };

function fieldsIn(node: unknown): string[] {
  if (Array.isArray(node)) return node.flatMap(fieldsIn);
  if (!isObject(node) || node.type === 'Literal') return [];
  return node.type === 'Field' ? [String(node.name)] : fieldsIn([node.children, node.value]);
}

/** The names that a JMESPath expression reads. Throws if it is not one. */
export function fieldsOf(expression: string): string[] {
  return fieldsIn(compile(expression));
}

/** Undefined for null and for blank text. */
export function evaluate(expression: string | undefined, data: unknown): unknown {
  const value = expression === undefined ? null : search(data, expression);
  return value === null || (typeof value === 'string' && !value.trim()) ? undefined : value;
}
