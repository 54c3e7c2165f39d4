import type { Caller } from '../../core/operation/caller.ts';
import type { Log } from '../../core/ports/log.ts';
import { exceedsBytes } from '../../lib/text/byte-size.ts';
import { BODY_TOO_LARGE, MAX_BODY_BYTES } from '../http/request-context.ts';
import type { Dispatcher } from './dispatcher.ts';
import { INTERNAL_ERROR, INVALID_REQUEST, RpcError, toRpcError } from './errors.ts';
import {
  checkBatch,
  errorMessage,
  idOf,
  isResponse,
  parseBody,
  readRequest,
  subscriptionAcknowledgement,
} from './message.ts';
import { checkStatelessMeta, isStateless } from './negotiation.ts';
import { resultMessage } from './result.ts';
import { OLDEST_VERSION, STATELESS_VERSION, type Versions } from './versions.ts';

export interface StdioOptions {
  readonly dispatcher: Dispatcher;
  readonly versions: Versions;
  readonly caller: Caller;
  readonly toolSet: string | null;
  readonly log: Log;
  readonly write: (line: string) => void;
}

/** MCP as one message a line. Requests run side by side, so a slow one holds up no other. */
export class StdioTransport {
  /** What `initialize` agreed on. */
  private version = OLDEST_VERSION;

  constructor(private readonly options: StdioOptions) {}

  /** Ends when the input has, and every request is answered. */
  async serve(lines: AsyncIterable<string>): Promise<void> {
    const running = new Set<Promise<unknown>>();
    for await (const line of lines) {
      if (!line.trim()) continue;
      const answered = this.answerLine(line)
        .catch((error: unknown) => this.failure(error, undefined, false))
        .then((json) => json && this.options.write(json))
        .finally(() => running.delete(answered));
      running.add(answered);
    }
    await Promise.all(running);
  }

  private async answerLine(line: string): Promise<string | undefined> {
    if (exceedsBytes(line, MAX_BODY_BYTES)) throw new RpcError(INVALID_REQUEST, BODY_TOO_LARGE);
    const body = parseBody(line);
    if (!Array.isArray(body)) return this.answer(body);
    checkBatch(body, this.version);
    const replies = (await Promise.all(body.map((message) => this.answer(message)))).filter(Boolean);
    return replies.length > 0 ? `[${replies.join()}]` : undefined;
  }

  private async answer(message: unknown): Promise<string | undefined> {
    if (isResponse(message)) return undefined;
    const { dispatcher, versions, caller, toolSet, write } = this.options;
    let stateless = false;
    try {
      const request = readRequest(message);
      const { id, method } = request;
      if (id === undefined) return undefined;
      stateless = isStateless(request, null, versions);
      if (stateless) checkStatelessMeta(request, versions);
      const version = stateless ? STATELESS_VERSION : this.version;
      const result = await dispatcher.dispatch(request, { caller, version, toolSet });
      if (method === 'initialize') this.version = String(result.protocolVersion);
      if (method === 'subscriptions/listen') write(subscriptionAcknowledgement(id));
      return resultMessage(id, result).join('');
    } catch (error) {
      return this.failure(error, message, stateless);
    }
  }

  private failure(thrown: unknown, message: unknown, stateless: boolean): string {
    const error = toRpcError(thrown);
    const requestId = crypto.randomUUID();
    if (error.code === INTERNAL_ERROR) this.options.log.error({ requestId, err: error.cause }, 'request');
    return errorMessage(idOf(message), error, stateless, requestId);
  }
}
