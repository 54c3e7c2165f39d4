import type { Reading } from '../../../core/dataset/reading.ts';
import { stillFits } from '../../../core/dataset/stored.ts';
import { defineStream } from '../../../formats/message-lines.ts';
import { MINUTE } from '../../../lib/time/time.ts';
import { aisStream } from '../../../providers/aisstream.ts';
import { aisMessages, MESSAGE_TYPES, refusalIn } from '../model/ais/message.ts';
import { Picture } from '../model/ais/picture.ts';
import { Tracker } from '../model/ais/tracker.ts';

const SOUTH_WEST = [-90, -180];
const NORTH_EAST = [90, 180];

export const ships = defineStream({
  id: 'aisstream',
  covers:
    'Ships heard by receivers on land. The source is `partial` for the first hour of a connection, and when a snapshot left out a bad message. A minute of silence ends a connection.',
  provider: aisStream,
  proof: { level: 'real', note: '60 messages of June 2026.' },
  domain: 'maritime',
  schema: Picture,
  upgrades: [stillFits],
  every: 10 * MINUTE,
  maxFetchAge: 30 * MINUTE,
  maxContentAge: 30 * MINUTE,
  // A new connection starts with few ships, so shrinkage proves nothing.
  health: { minRows: 20, maxShrink: 1 },
  stream: {
    url: 'wss://stream.aisstream.io/v0/stream',
    subscription: ({ AISSTREAM_API_KEY }) =>
      JSON.stringify({
        APIKey: AISSTREAM_API_KEY,
        BoundingBoxes: [[SOUTH_WEST, NORTH_EAST]],
        FilterMessageTypes: MESSAGE_TYPES,
      }),
    maxSilence: MINUTE,
    // A ship at anchor reports every three minutes.
    warmUp: 3 * MINUTE,
    refusalIn,
    messages: aisMessages,
    listen: (previous) => new Tracker(previous),
  },
  countRows: ({ vessels }) => vessels,
});

/** For answers that also rest on fresher data, beside which old positions would pass for present ones. */
export function ifCurrent<T>(reading: Reading<T>): T | undefined {
  return reading.ok && reading.state !== 'stale' ? reading.data : undefined;
}
