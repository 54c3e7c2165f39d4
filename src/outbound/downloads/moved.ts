import type { Provider } from '../../core/dataset/provider.ts';
import type { UrlPrefix } from '../../store/sources/url-prefixes.ts';

export interface Destination {
  readonly url: string;
  /** With the hosts that the operator's prefixes add to its own. */
  readonly provider: Provider;
  /** Whether a host must prove to have a public address, because an admin of the console chose it. */
  mustBePublic(host: string): boolean;
}

const hostOf = ({ replacement }: UrlPrefix): string => new URL(replacement).host;

/** Where a request goes under the operator's prefixes. Redirects may lead to any host that one of them names. */
export function destinationOf(provider: Provider, url: string, prefixes: readonly UrlPrefix[]): Destination {
  const prefix = prefixes.find(({ old }) => url.startsWith(old));
  return {
    url: prefix ? prefix.replacement + url.slice(prefix.old.length) : url,
    provider: { ...provider, hosts: [...provider.hosts, ...prefixes.map(hostOf)] },
    mustBePublic: (host) =>
      provider.publicOnly === true ||
      prefix?.setBy === 'console' ||
      prefixes.some((other) => other.setBy === 'console' && hostOf(other) === host),
  };
}
