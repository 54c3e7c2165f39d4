import { statusWarning } from '../../core/dataset/status.ts';
import type { InvalidArguments } from '../../core/errors.ts';
import type { Answer } from '../../engine/call/answer.ts';
import { memoised } from '../../lib/memo.ts';
import type { Pieces } from '../http/body.ts';
import type { RequestId } from './message.ts';

/** JSON that goes into a result as it is, so that a large answer is serialised only once. */
export class RawJson {
  /**
   * Joining the pieces would copy a long text once more.
   * Bytes suit one that is sent often: encoding takes far longer than copying.
   */
  constructor(readonly pieces: Pieces) {}
}

/** Marks a result that is sent again as the same object, so that work on it is worth keeping. */
export const IS_REPEATED = Symbol('is repeated');

export interface Result {
  readonly [member: string]: unknown;
  readonly _meta?: Readonly<Record<string, unknown>>;
  readonly [IS_REPEATED]?: true;
}

/** The JSON-RPC message that carries a result, in pieces. */
export function resultMessage(id: RequestId, result: Result): (string | Buffer)[] {
  const start = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":`;
  return result[IS_REPEATED] ? [start, encodedEnding(result)] : messageFrom(start, result);
}

const encodedEnding = memoised((result: Result) => Buffer.from(messageFrom('', result).join('')));

function messageFrom(start: string, result: Result): (string | Buffer)[] {
  const pieces: (string | Buffer)[] = [];
  let text = `${start}{`;
  let comma = '';
  for (const name in result) {
    const value = result[name];
    if (value === undefined) continue;
    text += `${comma}"${name}":`;
    comma = ',';
    if (value instanceof RawJson) {
      pieces.push(text, ...value.pieces);
      text = '';
    } else text += JSON.stringify(value);
  }
  pieces.push(`${text}}}`);
  return pieces;
}

export function toolResult(answer: Answer): Result {
  return answer.isRepeated ? repeatedResult(answer) : serialised(answer);
}

const repeatedResult = memoised((answer: Answer): Result => ({ ...serialised(answer), [IS_REPEATED]: true }));

function serialised({ json, form, status }: Answer): Result {
  const warning = form === 'projection' && status ? statusWarning(status) : undefined;
  const reshaped = form === 'projection' || form === 'summary';
  // Some clients show only the structured form, so the warning is in both.
  const quoted = warning && JSON.stringify(warning);
  const [block, member] = quoted ? [`,{"type":"text","text":${quoted}}`, `,"warning":${quoted}`] : ['', ''];
  return {
    content: new RawJson(['[{"type":"text","text":', JSON.stringify(json), `}${block}]`]),
    structuredContent: new RawJson(reshaped ? ['{"projection":', json, `${member}}`] : [json]),
    _meta: status && { 'worldmonitor/status': status },
  };
}

export function invalidArgumentsResult({ message, violations }: InvalidArguments): Result {
  return {
    content: [{ type: 'text', text: JSON.stringify({ error: `Invalid arguments. ${message}`, violations }) }],
    isError: true,
  };
}
