import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { MINUTE } from '../../../lib/time/time.ts';
import { ADSB_API, Aircraft, adsbLol, readAircraft } from '../../../providers/adsb-lol.ts';

export const militaryAircraft = defineSource({
  id: 'adsb-lol/military',
  covers: 'Military aircraft worldwide.',
  provider: adsbLol,
  proof: {
    level: 'real',
    note: 'A reply of November 2026, cut to 13 aircraft. Some users have been refused for a User-Agent without a contact: give --contact.',
  },
  domain: 'military',
  schema: Type.Array(Aircraft),
  every: 5 * MINUTE,
  maxFetchAge: 30 * MINUTE,
  maxContentAge: 30 * MINUTE,
  // The world has 100 to 260 at a time, so a near-empty sky is an outage.
  health: { minRows: 10, maxShrink: 0.7 },

  fetch: async ({ download }) => [await download({ name: 'mil.json', url: `${ADSB_API}/mil` })],

  parse(documents, { rows }) {
    const { aircraft, unplaced, observedAt } = readAircraft(soleDocument(documents), rows, ({ isMilitary }) => {
      // A reply for an area has the same shape, and would pass for the whole world.
      if (!isMilitary) throw new Error(`it is a civil aircraft, which ${ADSB_API}/mil does not list`);
    });
    const others = unplaced > 0 ? ` ${unplaced} more were heard without a position.` : '';
    return {
      data: aircraft,
      observedAt,
      note: `Only aircraft that broadcast near a volunteer's receiver are seen.${others}`,
    };
  },

  countRows: (aircraft) => aircraft.length,
});
