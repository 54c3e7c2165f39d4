import { BlockList, isIP } from 'node:net';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Throws if a range is neither an address nor in CIDR form. */
export function addressRanges(ranges: readonly string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = '', prefix] = range.split('/');
    if (prefix === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number.parseInt(prefix, 10), familyOf(address));
  }
  return list;
}

/** Anyone can write `X-Forwarded-For`, so it is believed only as far back as the operator's own proxies reach. */
export function clientAddress(peer: string, forwardedFor: string | null, proxies: BlockList): string {
  let address = peer;
  for (const hop of forwardedFor?.split(',').toReversed() ?? []) {
    if (!proxies.check(address, familyOf(address)) || !isIP(hop.trim())) break;
    address = hop.trim();
  }
  return address;
}
