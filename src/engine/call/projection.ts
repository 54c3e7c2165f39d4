import type { TSchema } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../../core/errors.ts';
import { distinct, isObject } from '../../lib/collections.ts';
import { type ExpressionNode, parseExpression, type Search, searchFor } from '../../lib/jmespath.ts';
import { exceedsBytes } from '../../lib/text/byte-size.ts';
import { cleanText, didYouMean, formatCount, quote } from '../../lib/text/text.ts';
import { childrenOf, passesOverInput } from './projection-cost.ts';

const MAX_EXPRESSION_BYTES = 1024;
const MAX_RESULT_BYTES = 256 * 1024;
const MAX_PASSES = 512;
/** Passes times the size of the input. */
const MAX_WORK_BYTES = 48 * 1024 * 1024;
/** So few passes are allowed on any answer, which spares measuring it. */
const ALWAYS_AFFORDABLE_PASSES = 8;
const MAX_LISTED_KEYS = 50;

export interface ProjectionFailure {
  readonly _jmespath_error: string;
  readonly original_keys: readonly string[];
  readonly unknown_fields?: readonly string[];
  readonly key_paths?: readonly string[];
}

export type Projection = { readonly json: string } | { readonly failure: ProjectionFailure };

const recentExpressions = new LRUCache<string, { tree: ExpressionNode; passes: number; search: Search }>({
  max: 200,
  memoMethod(expression) {
    const tree = parseExpression(expression);
    return { tree, passes: passesOverInput(tree), search: searchFor(tree) };
  },
});

/** Applies a JMESPath expression to an answer that fits `schema`, unless that would be costly or misleading. */
export function project(answer: object, expression: string, schema: TSchema): Projection {
  const failed = (error: string, details?: object): Projection => ({
    failure: { _jmespath_error: error, original_keys: Object.keys(answer).slice(0, MAX_LISTED_KEYS), ...details },
  });
  if (exceedsBytes(expression, MAX_EXPRESSION_BYTES)) {
    return failed(`expression_too_long: the limit is ${formatCount(MAX_EXPRESSION_BYTES)} bytes`);
  }

  let tree: ExpressionNode;
  let json: string;
  try {
    const parsed = recentExpressions.memo(expression);
    tree = parsed.tree;
    assertAffordable(parsed.passes, answer);
    json = JSON.stringify(parsed.search(answer) ?? null);
  } catch (error) {
    return failed(`invalid_expression: ${cleanText(messageOf(error), 300)}`);
  }

  if (exceedsBytes(json, MAX_RESULT_BYTES)) {
    const bytes = formatCount(Buffer.byteLength(json));
    return failed(`projection_too_large: ${bytes} bytes, and the limit is ${formatCount(MAX_RESULT_BYTES)}`);
  }
  // A misspelt field gives nothing, which would read as "nothing happened".
  if (json === 'null' || json === '[]' || json === '0') {
    const paths = keyPaths(answer, schema);
    const unknown = unknownFields(tree, paths);
    if (unknown[0] !== undefined) {
      const message = `empty_projection: the answer has no field ${quote(unknown[0])}.${didYouMean(unknown[0], paths.keys())}`;
      return failed(message, { unknown_fields: unknown, key_paths: [...paths.values()].slice(0, MAX_LISTED_KEYS) });
    }
  }
  return { json };
}

function assertAffordable(passes: number, answer: object): void {
  if (passes <= ALWAYS_AFFORDABLE_PASSES) return;
  if (passes > MAX_PASSES)
    throw new Error('it could multiply its input too many times; use fewer nested lists and functions');
  if (passes * JSON.stringify(answer).length > MAX_WORK_BYTES) {
    throw new Error('it is too costly for an answer of this size; narrow the answer with filters or a limit first');
  }
}

/** Each key that the answer has or could have, with one path to it. */
function keyPaths(answer: object, schema: TSchema): Map<string, string> {
  const paths = new Map<string, string>();
  const enter = (path: string, key: string): string => {
    const inner = path ? `${path}.${key}` : key;
    if (!paths.has(key)) paths.set(key, inner);
    return inner;
  };
  const walkValue = (value: unknown, path: string): void => {
    if (Array.isArray(value)) walkValue(value[0], `${path}[]`);
    else if (isObject(value)) for (const [key, inner] of Object.entries(value)) walkValue(inner, enter(path, key));
  };
  const walkSchema = ({ items, anyOf = [], properties = {}, patternProperties = {} }: TSchema, path: string): void => {
    if (items) walkSchema(items, `${path}[]`);
    for (const option of anyOf) walkSchema(option, path);
    for (const inner of Object.values<TSchema>(patternProperties)) walkSchema(inner, `${path}.*`);
    for (const [key, inner] of Object.entries<TSchema>(properties)) walkSchema(inner, enter(path, key));
  };
  walkValue(answer, '');
  walkSchema(schema, '');
  return paths;
}

function unknownFields(tree: ExpressionNode, known: ReadonlyMap<string, string>): string[] {
  const flatten = (node: ExpressionNode): ExpressionNode[] => [node, ...childrenOf(node).flatMap(flatten)];
  const namesOf = (type: string): string[] =>
    distinct(flatten(tree).map((node) => (node.type === type ? node.name : null)));
  const madeByExpression = namesOf('KeyValuePair');
  return namesOf('Field').filter((name) => !known.has(name) && !madeByExpression.includes(name));
}
