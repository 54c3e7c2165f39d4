import source from 'jmespath/jmespath.js' with { type: 'text' };
import { isObject } from './collections.ts';
import { lazily } from './memo.ts';

/** A node of a parsed expression. */
export interface ExpressionNode {
  readonly type: string;
  readonly name?: string;
  readonly value?: unknown;
  /** A slice has numbers and nulls here. */
  readonly children?: readonly (ExpressionNode | number | null)[];
}

interface Library {
  compile(expression: string): ExpressionNode;
  readonly interpreter: { search(tree: ExpressionNode | undefined, data: unknown): unknown };
}

const LAST_EXPORT = 'exports.strictDeepEqual = strictDeepEqual;';
const ADDED_EXPORT = `var runtime = new Runtime();
  exports.interpreter = runtime._interpreter = new TreeInterpreter(runtime);`;

/**
 * The library's `search` parses its expression and builds an interpreter each time, which is half of its work on
 * 30 rows, and it exports no way to run a tree. So it is loaded with one export more. Another library would not do:
 * clients rely on this one's departures from the standard, such as ordering dates with `<`.
 */
const library = lazily((): Library => {
  const exports = {};
  new Function('exports', source.replace(LAST_EXPORT, LAST_EXPORT + ADDED_EXPORT))(exports);
  return exports as Library;
});

/** Throws if it is not JMESPath. */
export function parseExpression(expression: string): ExpressionNode {
  return library().compile(expression);
}

export type Search = (data: unknown) => unknown;

/**
 * Paths and the picking of fields, which run once for each row of most projections, become plain functions.
 * The library evaluates all else. Its parser leaves a node out of a faulty expression such as `rows[].`.
 */
export function searchFor(node: ExpressionNode | undefined): Search {
  const children = node?.children as readonly ExpressionNode[];
  switch (node?.type) {
    case 'Field': {
      const name = node.name as string;
      return (data) => (isObject(data) ? (data[name] ?? null) : null);
    }
    case 'Subexpression':
    case 'IndexExpression':
    case 'Pipe': {
      const [first, second] = children.map(searchFor) as [Search, Search];
      return (data) => second(first(data));
    }
    case 'Flatten': {
      const rowsOf = searchFor(children[0]);
      return (data) => {
        const rows = rowsOf(data);
        if (!Array.isArray(rows)) return null;
        return rows.some(Array.isArray) ? rows.flat() : rows;
      };
    }
    case 'Projection': {
      const [rowsOf, pick] = children.map(searchFor) as [Search, Search];
      return (data) => {
        const rows = rowsOf(data);
        if (!Array.isArray(rows)) return null;
        const picked = rows.map(pick);
        return picked.includes(null) ? picked.filter((value) => value !== null) : picked;
      };
    }
    case 'MultiSelectHash': {
      const members = children.map(({ name, value }) => ({
        name: name as string,
        pick: searchFor(value as ExpressionNode),
      }));
      return (data) => {
        if (data === null) return null;
        const picked: Record<string, unknown> = {};
        for (const { name, pick } of members) picked[name] = pick(data);
        return picked;
      };
    }
    default:
      return (data) => library().interpreter.search(node, data);
  }
}
