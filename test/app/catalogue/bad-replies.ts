import type { Download, ProviderRequest } from '../../../src/core/dataset/dataset.ts';
import type { Provider } from '../../../src/core/dataset/provider.ts';
import { hang, type StandIn } from '../../support/stand-in.ts';

const NAME_HEADER = 'x-seed-name';
const LINE_FEED = 10;
export const HANG_TIMEOUT_MS = 25;

/** Tells the stand-in which seed a request is for. */
export function named(request: ProviderRequest, timeoutMs?: number): ProviderRequest {
  return { ...request, timeoutMs, headers: { ...request.headers, [NAME_HEADER]: encodeURIComponent(request.name) } };
}

export function unpaced(provider: Provider): Provider {
  return { ...provider, pace: { gapMs: 0 } };
}

export function playing(seeds: Download, change = (bytes: Uint8Array): Uint8Array => bytes): StandIn['respond'] {
  return ({ headers }) =>
    seeds({ name: decodeURIComponent(headers.get(NAME_HEADER) ?? ''), url: '' }).then(
      ({ bytes }) => new Response(change(bytes)),
      () => new Response(null, { status: 404 }),
    );
}

/** Ends a third of the way into the middle line. */
function cutOff(bytes: Uint8Array): Uint8Array {
  const middle = Math.floor(bytes.length / 2);
  const start = bytes.lastIndexOf(LINE_FEED, middle - 1) + 1;
  const end = bytes.indexOf(LINE_FEED, middle);
  return bytes.subarray(0, start + Math.ceil(((end < 0 ? bytes.length : end) - start) / 3));
}

/** In this order: after a 429 the provider is left alone. */
export function badReplies(seeds: Download): [string, StandIn['respond']][] {
  return [
    ['empty', () => new Response('')],
    ['cut-off', playing(seeds, cutOff)],
    ['HTML', () => new Response('<!DOCTYPE html>\n<html><body><h1>Down for maintenance</h1></body></html>\n')],
    ['500', () => new Response('{}', { status: 500 })],
    ['hanging', hang],
    ['429', () => new Response('', { status: 429, headers: { 'retry-after': '120' } })],
  ];
}
