import type { Authenticator } from '../../access/auth/authenticator.ts';
import { ApiError } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import { cleanText } from '../../lib/text/text.ts';
import type { Pieces } from '../http/body.ts';
import { retryHeaders } from '../http/errors.ts';
import {
  BODY_TOO_LARGE,
  credentialsOf,
  jsonResponse,
  type RequestContext,
  readBodyText,
} from '../http/request-context.ts';
import type { Dispatcher, DispatcherOptions } from './dispatcher.ts';
import { INTERNAL_ERROR, INVALID_REQUEST, RpcError, toRpcError, UNKNOWN_CURSOR } from './errors.ts';
import { acceptsEventStream, eventOf, eventStreamResponse, wasSent } from './event-streams.ts';
import {
  checkBatch,
  errorMessage,
  idOf,
  isResponse,
  parseBody,
  type RequestId,
  type RpcRequest,
  readRequest,
  subscriptionAcknowledgement,
} from './message.ts';
import { checkStatelessRequest, handshakeVersion, isStateless, VERSION_HEADER } from './negotiation.ts';
import { resultMessage } from './result.ts';
import { OLDEST_VERSION, STATELESS_VERSION, type Versions } from './versions.ts';

const SESSION_HEADER = 'mcp-session-id';

export interface TransportOptions {
  readonly dispatcher: Dispatcher;
  readonly authenticator: Pick<Authenticator, 'identify'>;
  readonly authorizer: DispatcherOptions['authorizer'];
  readonly versions: Versions;
  readonly publicUrl: string;
}

/** One of the URLs that the server answers on. */
export interface Endpoint {
  readonly path: string;
  /** Refuses even discovery without a credential. Some clients sign in only if the first request is refused. */
  readonly challenges: boolean;
}

interface Reply {
  /** The pieces of the JSON-RPC message. */
  readonly json: Pieces;
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly stateless: boolean;
  /** Set when the request succeeded. */
  readonly answered?: RpcRequest;
}

/** MCP's Streamable HTTP. Session ids are issued because clients expect one, but nothing is kept under them. */
export class HttpTransport {
  constructor(private readonly options: TransportOptions) {}

  async post(context: RequestContext, endpoint: Endpoint): Promise<Response> {
    let reply: Reply | undefined;
    try {
      const text = await readBodyText(context);
      if (text === undefined) throw new RpcError(INVALID_REQUEST, BODY_TOO_LARGE, { status: 413 });
      const body = parseBody(text);
      reply = Array.isArray(body)
        ? await this.answerBatch(body, context, endpoint)
        : await this.answer(body, context, endpoint);
    } catch (error) {
      return this.refuse(error, context, endpoint);
    }
    return reply
      ? this.deliver(reply, context.request)
      : new Response(null, { status: 202, headers: { 'cache-control': 'no-store' } });
  }

  /** A GET with `Last-Event-ID`. */
  async resume(eventId: string, context: RequestContext, endpoint: Endpoint): Promise<Response> {
    const { request } = context;
    try {
      await this.options.authorizer.throttle(await this.identify(context, { ...endpoint, challenges: true }));
      const sessionId = request.headers.get(SESSION_HEADER);
      if (!acceptsEventStream(request))
        throw new RpcError(INVALID_REQUEST, 'To resume, accept text/event-stream.', { status: 406 });
      if (!sessionId) throw new RpcError(INVALID_REQUEST, 'To resume, send Mcp-Session-Id.', { status: 400 });
      if (wasSent(sessionId, eventId)) return eventStreamResponse('');
      throw new RpcError(UNKNOWN_CURSOR, 'That Last-Event-ID is unknown or has expired. Send the request again.', {
        status: 404,
      });
    } catch (error) {
      return this.refuse(error, context, endpoint);
    }
  }

  async identify(context: RequestContext, { challenges }: Endpoint): Promise<Caller> {
    const caller = await this.options.authenticator.identify(credentialsOf(context));
    context.logged.caller = caller.id;
    if (challenges) this.options.authorizer.requireCredential(caller);
    return caller;
  }

  /** For a failure that belongs to no one message. */
  refuse(error: unknown, context: RequestContext, endpoint: Endpoint): Response {
    const { json, status, headers } = this.failure(
      error,
      undefined,
      this.isStatelessVersion(context.request.headers.get(VERSION_HEADER)),
      context,
      endpoint,
    );
    return jsonResponse(json, status, headers);
  }

  private isStatelessVersion(named: string | null): boolean {
    return this.options.versions.stateless && named === STATELESS_VERSION;
  }

  /** Undefined for a message that gets no answer. */
  private async answer(message: unknown, context: RequestContext, endpoint: Endpoint): Promise<Reply | undefined> {
    if (isResponse(message)) return undefined;
    const { dispatcher, versions } = this.options;
    const named = context.request.headers.get(VERSION_HEADER);
    let stateless = this.isStatelessVersion(named);
    try {
      const request = readRequest(message);
      const { id, method, params } = request;
      stateless = isStateless(request, named, versions);
      context.logged.rpc = cleanText(method, 60);
      if (typeof params.name === 'string') context.logged.name = cleanText(params.name, 60);
      const version = stateless ? this.statelessVersion(request, context) : handshakeVersion(request, named, versions);
      const caller = await this.identify(context, endpoint);
      if (id === undefined) return undefined;
      const result = await dispatcher.dispatch(request, {
        caller,
        version,
        toolSet: context.request.url.includes('?') ? context.url.searchParams.get('tools') : null,
      });
      return {
        json: resultMessage(id, result),
        status: 200,
        stateless,
        answered: request,
      };
    } catch (error) {
      return this.failure(error, idOf(message), stateless, context, endpoint);
    }
  }

  private statelessVersion(request: RpcRequest, context: RequestContext): string {
    if (request.id !== undefined) checkStatelessRequest(request, context.request.headers, this.options.versions);
    if (request.method === 'subscriptions/listen' && !acceptsEventStream(context.request)) {
      throw new RpcError(INVALID_REQUEST, 'subscriptions/listen needs Accept: text/event-stream.', { status: 406 });
    }
    return STATELESS_VERSION;
  }

  private async answerBatch(
    messages: unknown[],
    context: RequestContext,
    endpoint: Endpoint,
  ): Promise<Reply | undefined> {
    checkBatch(messages, context.request.headers.get(VERSION_HEADER) ?? OLDEST_VERSION);
    await this.identify(context, endpoint);
    const replies: Reply[] = [];
    for (const message of messages) {
      const reply = await this.answer(message, context, endpoint);
      if (reply) replies.push(reply);
      // Other callers get their turn between members.
      await new Promise(setImmediate);
    }
    return replies.length > 0
      ? { json: [`[${replies.map(({ json }) => json.join('')).join()}]`], status: 200, stateless: false }
      : undefined;
  }

  private deliver({ json, status, headers, stateless, answered }: Reply, request: Request): Response {
    if (answered?.method === 'subscriptions/listen') {
      return eventStreamResponse([`data: ${subscriptionAcknowledgement(answered.id)}\n\ndata: `, ...json, '\n\n']);
    }
    const newSession = answered?.method === 'initialize' ? crypto.randomUUID() : undefined;
    const allHeaders = newSession ? { ...headers, [SESSION_HEADER]: newSession } : headers;
    const sessionId = stateless ? undefined : (newSession ?? request.headers.get(SESSION_HEADER));
    if (status !== 200 || !sessionId || !acceptsEventStream(request)) return jsonResponse(json, status, allHeaders);
    return eventStreamResponse(eventOf(sessionId, json), allHeaders);
  }

  private failure(
    thrown: unknown,
    id: RequestId | undefined,
    stateless: boolean,
    context: RequestContext,
    endpoint: Endpoint,
  ): Reply {
    const error = toRpcError(thrown);
    context.logged.code = error.code;
    if (error.code === INTERNAL_ERROR) context.logged.err = error.cause;
    const headers =
      thrown instanceof ApiError ? { ...retryHeaders(thrown), ...this.challenge(thrown, endpoint) } : undefined;
    return { json: [errorMessage(id, error, stateless, context.requestId)], status: error.status, headers, stateless };
  }

  private challenge({ kind }: ApiError, { path }: Endpoint): Record<string, string> {
    if (kind !== 'no-credential' && kind !== 'bad-credential') return {};
    const error = kind === 'bad-credential' ? ', error="invalid_token"' : '';
    const metadata = `${this.options.publicUrl}/.well-known/oauth-protected-resource${path}`;
    return { 'www-authenticate': `Bearer realm="worldmonitor"${error}, resource_metadata="${metadata}", scope="mcp"` };
  }
}
