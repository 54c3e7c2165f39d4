import { isObject } from '../lib/collections.ts';
import { cleanText } from '../lib/text/text.ts';

/** What lies at a path such as `Names/Name` below a node of `readXml`, where any step may be absent or repeated. */
export function nodesAt(node: unknown, path: string): unknown[] {
  return path
    .split('/')
    .reduce<unknown[]>(
      (nodes, step) => nodes.flatMap((parent) => (isObject(parent) ? (parent[step] ?? []) : [])),
      [node],
    );
}

/** Without the empty ones. */
export function textsAt(node: unknown, path: string, maxLength?: number): string[] {
  return nodesAt(node, path)
    .map((found) => (isObject(found) ? found['#text'] : found))
    .map((text) => (typeof text === 'string' ? cleanText(text, maxLength) : ''))
    .filter(Boolean);
}

export function textAt(node: unknown, path: string, maxLength?: number): string {
  return textsAt(node, path, maxLength)[0] ?? '';
}
