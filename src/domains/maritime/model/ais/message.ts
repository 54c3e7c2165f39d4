import { type Static, Type } from '@sinclair/typebox';
import type { Stream } from '../../../../core/dataset/stream.ts';
import { isObject } from '../../../../lib/collections.ts';
import type { Point } from '../../../../lib/geo/geo.ts';
import { cleanText, quote } from '../../../../lib/text/text.ts';

export const MESSAGE_TYPES = ['PositionReport', 'ShipStaticData'];

const Figure = Type.Optional(Type.Number());
const Frame = Type.Object({
  MessageType: Type.Optional(Type.String()),
  MetaData: Type.Optional(
    Type.Object({
      MMSI: Type.Optional(Type.Integer()),
      ShipName: Type.Optional(Type.String()),
      time_utc: Type.Optional(Type.String()),
    }),
  ),
  Message: Type.Optional(
    Type.Object({
      PositionReport: Type.Optional(
        Type.Object({
          Latitude: Type.Number(),
          Longitude: Type.Number(),
          Sog: Figure,
          Cog: Figure,
          TrueHeading: Figure,
        }),
      ),
      ShipStaticData: Type.Optional(Type.Object({ Type: Type.Integer() })),
    }),
  ),
});

export interface Fix extends Point {
  /** Knots. */
  readonly speed: number | undefined;
  readonly course: number | undefined;
  readonly heading: number | undefined;
}

export interface Report {
  readonly mmsi: number;
  readonly name: string;
  readonly at: number;
  readonly fix?: Fix;
  readonly shipType?: number;
}

/** AIS writes "not available" as a value just past the range: 91, 181, 102.3 knots, 360 or 511 degrees. */
function fixOf({ Message }: Static<typeof Frame>): Fix | undefined {
  if (!Message?.PositionReport) return undefined;
  const { Latitude: latitude, Longitude: longitude, Sog, Cog, TrueHeading } = Message.PositionReport;
  // A receiver without a satellite fix reports 0, 0.
  if (Math.abs(latitude) > 90 || Math.abs(longitude) > 180 || (latitude === 0 && longitude === 0)) return undefined;
  const below = (limit: number, value = limit): number | undefined => (value >= 0 && value < limit ? value : undefined);
  return { latitude, longitude, speed: below(102.3, Sog), course: below(360, Cog), heading: below(360, TrueHeading) };
}

/** Undefined for a message that we did not ask for, such as the confirmation of our subscription. */
function toReport(frame: Static<typeof Frame>): Report | undefined {
  const { MessageType, MetaData, Message } = frame;
  if (!Message?.PositionReport && !Message?.ShipStaticData) {
    if (MessageType && !MESSAGE_TYPES.includes(MessageType)) return undefined;
    throw new Error('it has no readable position or type of ship');
  }
  const { MMSI: mmsi, ShipName: name = '', time_utc: time = '' } = MetaData ?? {};
  if (!mmsi) throw new Error('it has no MMSI');
  // Go's format: 2026-06-10 10:12:15.836391048 +0000 UTC. Go writes the year 1 for no time.
  const at = Date.parse(`${time.slice(0, 10)}T${time.slice(11, 19)}Z`);
  if (!(at > 0)) throw new Error(`${quote(time)} is not a time`);
  return { mmsi, name, at, fix: fixOf(frame), shipType: Message.ShipStaticData?.Type };
}

export const aisMessages: Stream<unknown, Report>['messages'] = {
  from: Frame,
  key: ({ MetaData }: Static<typeof Frame>) => MetaData?.MMSI,
  read: toReport,
  // The tracker's clock is that of the messages, so one from the future would age every ship.
  datedBy: ({ at }) => at,
};

export function refusalIn(message: unknown): string | undefined {
  if (!isObject(message) || !message.error) return undefined;
  return `AISStream refused us: ${cleanText(String(message.error), 200)}. Check AISSTREAM_API_KEY.`;
}
