import { isObject } from '../../lib/collections.ts';
import { exceedsBytes } from '../../lib/text/byte-size.ts';
import { parseJson } from '../../lib/text/json.ts';
import { INVALID_REQUEST, PARSE_ERROR, RpcError } from './errors.ts';
import { OLDEST_VERSION } from './versions.ts';

const MAX_ID_BYTES = 256;
const MAX_BATCH = 20;
export const SUBSCRIPTION_KEY = 'io.modelcontextprotocol/subscriptionId';

export type RequestId = string | number;

export interface RpcRequest {
  /** Absent in a notification. */
  readonly id?: RequestId;
  readonly method: string;
  readonly params: Readonly<Record<string, unknown>>;
}

export function parseBody(text: string): unknown {
  const body = parseJson(text);
  if (body !== undefined) return body;
  throw new RpcError(
    PARSE_ERROR,
    text.trim() ? 'The request body is not valid JSON, or is nested over 64 deep.' : 'The request body is empty.',
  );
}

/** The id to answer with, even when the rest of the message is unusable. */
export function idOf(message: unknown): RequestId | undefined {
  const id = isObject(message) ? message.id : undefined;
  if (typeof id === 'string') return exceedsBytes(id, MAX_ID_BYTES) ? undefined : id;
  return Number.isSafeInteger(id) ? (id as number) : undefined;
}

/** We send no requests, but a client may still post a response. */
export function isResponse(message: unknown): boolean {
  return (
    isObject(message) &&
    message.jsonrpc === '2.0' &&
    !('method' in message) &&
    ('result' in message || 'error' in message)
  );
}

export function readRequest(message: unknown): RpcRequest {
  const invalid = (reason: string): RpcError => new RpcError(INVALID_REQUEST, reason);
  if (!isObject(message)) throw invalid('A JSON-RPC message must be an object.');
  const id = idOf(message);
  const { jsonrpc, method, params = {} } = message;
  if ('id' in message && id === undefined)
    throw invalid(`"id" must be a whole number, or text of at most ${MAX_ID_BYTES} bytes.`);
  if (jsonrpc !== '2.0') throw invalid('"jsonrpc" must be "2.0".');
  if (typeof method !== 'string') throw invalid('"method" must be text.');
  if (!isObject(params)) throw invalid('"params" must be an object.');
  return { id, method, params };
}

export function checkBatch(messages: readonly unknown[], version: string): void {
  if (version !== OLDEST_VERSION) {
    throw new RpcError(INVALID_REQUEST, `Only protocol ${OLDEST_VERSION} has batches. Send one message a request.`);
  }
  if (messages.length === 0 || messages.length > MAX_BATCH) {
    throw new RpcError(INVALID_REQUEST, `A batch must have from 1 to ${MAX_BATCH} messages.`);
  }
}

export function errorMessage(
  id: RequestId | undefined,
  error: RpcError,
  stateless: boolean,
  requestId: string,
): string {
  // The stateless revision leaves an unknown id out, where the others send null.
  return JSON.stringify({
    jsonrpc: '2.0',
    id: id ?? (stateless ? undefined : null),
    error: error.toWire(stateless, requestId),
  });
}

export function subscriptionAcknowledgement(id: RequestId | undefined): string {
  const params = { _meta: { [SUBSCRIPTION_KEY]: id }, notifications: {} };
  return JSON.stringify({ jsonrpc: '2.0', method: 'notifications/subscriptions/acknowledged', params });
}
