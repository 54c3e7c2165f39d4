import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { readJson, soleDocument } from '../../../core/document.ts';
import { firstMismatch, Location, Maybe } from '../../../core/schema.ts';
import { countryAt } from '../../../lib/borders.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText, optionalText } from '../../../lib/text.ts';
import { HOUR, MINUTE, parseIso } from '../../../lib/time.ts';
import { safecast } from '../../../providers/safecast.ts';
import { liveStations, Station, withOwnHistory } from './station.ts';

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

/** An absent value is "" or 0. */
const Figure = Maybe(Type.Union([Type.Number(), Type.String()]));
const Device = Type.Object({
  device_urn: Type.String(),
  when_captured: Maybe(Type.String()),
  loc_name: Maybe(Type.String()),
  loc_lat: Figure,
  loc_lon: Figure,
  lnd_7318c: Figure,
  lnd_7318u: Figure,
  lnd_7128ec: Figure,
});

function toStation(device: Static<typeof Device>, now: number): Station[] {
  const tube = TUBES.find(([name]) => Number(device[name]) > 0);
  const observedAt = parseIso(device.when_captured ?? '');
  const location = { latitude: round(Number(device.loc_lat), 4), longitude: round(Number(device.loc_lon), 4) };
  // Some clocks are years out.
  if (!tube || !observedAt || observedAt > now + 10 * MINUTE) return [];
  if (!location.latitude || firstMismatch(Location, location)) return [];
  const [name, perMicrosievert] = tube;
  const counts = Number(device[name]);
  return [
    {
      id: `safecast:${cleanText(device.device_urn, 80)}`,
      locationName: optionalText(device.loc_name, 80),
      countryCode: countryAt(location),
      location,
      observedAt,
      value: round((counts / perMicrosievert) * 1000, 1),
      reportedValue: counts,
      reportedUnit: 'CPM',
    },
  ];
}

export const safecastStations = defineSource({
  id: 'safecast',
  provider: safecast,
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

  parse(documents, { now, previous }) {
    const current = readJson(soleDocument(documents), Type.Array(Device)).flatMap((device) => toStation(device, now));
    return liveStations(withOwnHistory(current, previous), previous);
  },

  countRows: (stations) => stations.length,
});
