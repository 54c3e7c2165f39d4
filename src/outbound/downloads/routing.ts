import type { UrlPrefix } from '../../store/sources/url-prefixes.ts';

export interface Routing {
  readonly offline: boolean;
  /** Every request goes to `<mirror>/<host>/<path>` instead. */
  readonly mirror?: string;
  /** The operator's e-mail address or URL, for the User-Agent. */
  readonly contact?: string;
  /** The operator's own limits on requests a day, by provider id. */
  readonly dailyCaps?: Readonly<Record<string, number>>;
  /** Those of the one source or lookup that the client is for. */
  readonly prefixes?: readonly UrlPrefix[];
}
