import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../../../core/dataset/document.ts';
import { RawRows } from '../../../../core/dataset/rows.ts';
import { firstMismatch, Location, Maybe, NonBlank } from '../../../../core/schema.ts';
import { requireTime } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { countryAt } from '../../../../lib/geo/borders.ts';
import { parseNumber, round } from '../../../../lib/numbers.ts';
import { cleanText, optionalText } from '../../../../lib/text/text.ts';
import { HOUR, MINUTE } from '../../../../lib/time/time.ts';
import { safecast } from '../../../../providers/safecast.ts';
import { liveStations, Station, withOwnHistory } from '../../model/radiation/station.ts';

/** Counts a minute for 1 µSv/h of caesium-137, by tube. */
const TUBES = [
  ['lnd_7318c', 334],
  ['lnd_7318u', 334],
  ['lnd_7128ec', 108],
] as const;

/** Without a template the reply holds the owners' names and addresses. */
const TEMPLATE = {
  when_captured: '',
  device_urn: '',
  loc_name: '',
  loc_lat: 0,
  loc_lon: 0,
  lnd_7318c: '',
  lnd_7318u: 0,
  lnd_7128ec: '',
};

/** An absent value is "" or 0, and never null. */
const Figure = Type.Optional(Type.Unknown());
const Device = Type.Object({
  device_urn: Type.Optional(NonBlank),
  when_captured: Type.Optional(Type.Unknown()),
  loc_name: Maybe(Type.String()),
  loc_lat: Figure,
  loc_lon: Figure,
  lnd_7318c: Figure,
  lnd_7318u: Figure,
  lnd_7128ec: Figure,
});

const figureOf = (given: unknown = ''): number => (given === '' ? 0 : (parseNumber(String(given)) ?? Number.NaN));

/** What a device sends before its clock is set. */
const UNSET_CLOCK = /^$|^\d{4}-00-00T/;

/** Most devices have no tube, and some have no clock or position yet. */
function toStation(document: Document, device: Static<typeof Device>): Station | undefined {
  const tube = TUBES.find(([name]) => figureOf(device[name]) > 0);
  if (!tube && TUBES.some(([name]) => Number.isNaN(figureOf(device[name])))) throw new Error('its count is no number');
  const { when_captured = '' } = device;
  const location = { latitude: round(figureOf(device.loc_lat), 4), longitude: round(figureOf(device.loc_lon), 4) };
  if (!tube || UNSET_CLOCK.test(String(when_captured)) || location.latitude === 0 || location.longitude === 0)
    return undefined;
  if (!device.device_urn || firstMismatch(Location, location)) throw new Error('it has no id or no position');
  const [name, perMicrosievert] = tube;
  const counts = figureOf(device[name]);
  return {
    id: `safecast:${cleanText(device.device_urn, 80)}`,
    locationName: optionalText(device.loc_name, 80),
    countryCode: countryAt(location),
    location,
    observedAt: requireTime(document, String(when_captured)),
    value: round((counts / perMicrosievert) * 1000, 1),
    reportedValue: counts,
    reportedUnit: 'CPM',
  };
}

export const safecastStations = defineSource({
  id: 'safecast',
  covers:
    "About 80 volunteers' sensors, which report counts a minute. As an estimate, 334 counts are 1 µSv/h, or 108 for the LND 7128 tube.",
  provider: safecast,
  proof: {
    level: 'real',
    note: '291 devices of the reply of 6 December 2024, from Safecast/realtime-grafana-last-24-hours.',
  },
  domain: 'hazards',
  schema: Type.Array(Station),
  every: 15 * MINUTE,
  maxFetchAge: HOUR,
  maxContentAge: 6 * HOUR,
  health: { minRows: 10, maxShrink: 0.7, datesMayRegress: true },

  fetch: async ({ download }) => [
    await download({
      name: 'devices.json',
      url: `https://tt.safecast.org/devices?template=${encodeURIComponent(JSON.stringify(TEMPLATE))}`,
    }),
  ],

  parse(documents, { previous, rows }) {
    const document = soleDocument(documents);
    const current = rows.read(document, readJson(document, RawRows), {
      from: Device,
      key: ({ device_urn }) => device_urn,
      read: (device) => toStation(document, device),
      datedBy: ({ observedAt }) => observedAt,
    });
    return liveStations(withOwnHistory(current, previous), previous);
  },

  countRows: (stations) => stations.length,
});
