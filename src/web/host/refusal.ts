import type { DataStatus } from '../../core/dataset/status.ts';
import { isObject } from '../../lib/collections.ts';
import { parseJson } from '../../lib/text/json.ts';
import type { Advice, Failure } from '../ui/outcome.ts';

/**
 * A refusal reaches a view as the text of whatever the host's client threw: our message behind its code, or the whole
 * body of the reply behind words of the client's own.
 */
export function readRefusal(text: string, status?: DataStatus): Failure {
  const body = parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  const error = isObject(body) ? body.error : undefined;
  if (isObject(error) && typeof error.message === 'string') {
    const data: Advice & { dataStatus?: DataStatus } = isObject(error.data) ? error.data : {};
    return { kind: 'failed', message: error.message, advice: data, status: status ?? data.dataStatus };
  }
  const message = typeof error === 'string' ? error : text.replace(/^.*?MCP error -?\d+: /s, '');
  return { kind: 'failed', message, status };
}
