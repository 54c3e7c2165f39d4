import type { Log } from '../../core/ports/log.ts';
import { cleanText } from '../../lib/text/text.ts';
import type { RequestContext } from './request-context.ts';

/** Without a Host, a request's URL begins at its path. */
const PATH = /^(?:https?:\/\/[^/]*)?([^?#]*)/;

/** The query stays out of the log: it holds what an analyst is looking for. */
export const pathOf = ({ url }: Request): string => PATH.exec(url)?.[1] ?? '';

/** A request from its arrival to its line in the log. */
export class OpenRequest implements RequestContext {
  readonly began = performance.now();
  readonly requestId = crypto.randomUUID();
  readonly logged: Record<string, unknown>;
  private parsedUrl: URL | undefined;

  constructor(
    readonly request: Request,
    path: string,
    readonly address: string,
    readonly log: Log,
  ) {
    const { requestId } = this;
    this.logged = { requestId, address, method: request.method, path: cleanText(path, 200), status: 0, ms: 0 };
  }

  get url(): URL {
    this.parsedUrl ??= new URL(this.request.url, 'http://localhost');
    return this.parsedUrl;
  }

  writeLogLine({ status }: Response): void {
    const { logged, log } = this;
    logged.status = status;
    logged.ms = Math.round((performance.now() - this.began) * 10) / 10;
    if (logged.err) log.error(logged, 'request');
    else if (logged.path === '/healthz' || logged.path === '/readyz') log.debug(logged, 'request');
    else log.info(logged, 'request');
  }
}
