import { Type } from '@sinclair/typebox';
import { soleDocument } from '../../../core/dataset/document.ts';
import { defineLookup } from '../../../core/dataset/lookup.ts';
import { MINUTE } from '../../../lib/time/time.ts';
import { ADSB_API, Aircraft, adsbLol, readAircraft } from '../../../providers/adsb-lol.ts';

/** `path` is `lat/…/lon/…/dist/…`, `hex/…` or `callsign/…`. */
export const liveAircraft = defineLookup({
  id: 'adsb-lol/live',
  covers: 'All aircraft in a circle.',
  provider: adsbLol,
  proof: { level: 'real', note: '240 aircraft around New York in July 2026.' },
  schema: Type.Array(Aircraft),
  keepFor: MINUTE,
  maxContentAge: 10 * MINUTE,
  example: { path: 'callsign/DMO101' },
  inDemo: 'Germany, Iran and the callsign DMO101',

  fetch: async ({ path }: { path: string }, { download }) => [
    await download({ name: `${path.replaceAll('/', '_')}.json`, url: `${ADSB_API}/${path}`, timeoutMs: 8000 }),
  ],

  parse(documents, _, { rows }) {
    const { aircraft, observedAt } = readAircraft(soleDocument(documents), rows);
    return { data: aircraft, observedAt, note: "Only aircraft that broadcast near a volunteer's receiver are seen." };
  },

  countRows: (aircraft) => aircraft.length,
});
