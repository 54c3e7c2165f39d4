import type { VNode } from 'preact';
import type { Point } from '../../lib/geo/geo.ts';
import type { Marker } from '../map/pins.ts';
import { EventMap, Key } from '../map/world-map.tsx';
import { asWords, formatNumber, type Tone } from '../ui/format.ts';
import { Badge, Item, List, Publisher, Section, When } from '../ui/parts.tsx';
import type { Snapshot, View, ViewProps } from '../ui/view.tsx';

interface Earthquake {
  readonly id: string;
  readonly magnitude?: number;
  readonly place?: string;
  readonly depthKm?: number;
  readonly occurredAt: number;
  readonly location: Point;
  readonly sourceUrl?: string;
}

interface Fire {
  readonly id: string;
  readonly region?: string;
  readonly confidence: string;
  /** Kelvin. */
  readonly brightness?: number;
  /** Radiative power, in megawatts. */
  readonly frp?: number;
  readonly detectedAt: number;
  readonly location: Point;
}

interface NaturalEvent {
  readonly id: string;
  readonly title: string;
  readonly categoryTitle: string;
  readonly lat: number;
  readonly lon: number;
  readonly date: number;
  readonly closed: boolean;
  readonly alertLevel?: 'green' | 'orange' | 'red';
  readonly sourceName: string;
  readonly sourceUrl?: string;
}

type Disasters = Snapshot<{
  earthquakes: { earthquakes: readonly Earthquake[] };
  fires: { fireDetections: readonly Fire[] };
  events: { events: readonly NaturalEvent[] };
}>;

const ALERT_TONES = { green: 'good', orange: 'high', red: 'bad' } as const;

function magnitudeTone(magnitude: number): Tone {
  if (magnitude >= 6) return magnitude >= 7 ? 'bad' : 'high';
  return magnitude >= 5 ? 'warn' : 'plain';
}

function degrees({ latitude, longitude }: Point): string {
  const side = (value: number, sides: string): string => `${Math.abs(value).toFixed(2)}° ${sides[Number(value < 0)]}`;
  return `${side(latitude, 'NS')}, ${side(longitude, 'EW')}`;
}

const sizeOf = ({ magnitude }: Earthquake): string =>
  magnitude === undefined ? 'Magnitude unknown' : `M ${magnitude.toFixed(1)}`;
const placeOf = ({ place, location }: Earthquake): string => place ?? degrees(location);

function QuakeItem(quake: Earthquake): VNode {
  const { id, magnitude, depthKm, occurredAt, sourceUrl } = quake;
  return (
    <Item
      key={id}
      title={placeOf(quake)}
      url={sourceUrl}
      facts={[
        !sourceUrl && <Publisher name="USGS" />,
        <When key="when" at={occurredAt} />,
        depthKm !== undefined && `${formatNumber(depthKm)} km deep`,
      ]}
      end={<Badge tone={magnitude === undefined ? 'warn' : magnitudeTone(magnitude)}>{sizeOf(quake)}</Badge>}
    />
  );
}

function FireItem({ id, region, confidence, brightness, frp, detectedAt, location }: Fire): VNode {
  return (
    <Item
      key={id}
      title={[region, degrees(location)].filter(Boolean).join(', ')}
      facts={[
        <Publisher key="publisher" name="NASA FIRMS" />,
        <When key="when" at={detectedAt} />,
        brightness !== undefined && `${formatNumber(brightness)} K`,
        `${asWords(confidence.replace('FIRE_CONFIDENCE_', '')).toLowerCase()} confidence`,
      ]}
      end={frp !== undefined && <span class="number small">{formatNumber(frp)} MW</span>}
    />
  );
}

function EventItem({ id, title, categoryTitle, date, closed, alertLevel, sourceName, sourceUrl }: NaturalEvent): VNode {
  return (
    <Item
      key={id}
      title={title}
      url={sourceUrl}
      facts={[
        categoryTitle,
        <Publisher key="publisher" name={sourceName} recordUrl={sourceUrl} />,
        <When key="when" at={date} />,
        closed && 'ended',
      ]}
      end={alertLevel ? <Badge tone={ALERT_TONES[alertLevel]}>{asWords(alertLevel)}</Badge> : <Badge>Not rated</Badge>}
    />
  );
}

function markersOf({ earthquakes, fires, events }: Disasters['data']): Marker[] {
  return [
    ...(earthquakes?.earthquakes ?? []).map((quake): Marker => {
      const label = `${sizeOf(quake)}, ${placeOf(quake)}`;
      return { id: quake.id, point: quake.location, tone: 'warn', label, item: QuakeItem(quake) };
    }),
    ...(fires?.fireDetections ?? []).map((fire): Marker => {
      return { id: fire.id, point: fire.location, tone: 'bad', label: 'Fire', item: FireItem(fire) };
    }),
    ...(events?.events ?? []).map((event): Marker => {
      const point = { latitude: event.lat, longitude: event.lon };
      return { id: event.id, point, tone: 'accent', label: event.title, item: EventItem(event) };
    }),
  ];
}

function Body({ answer: { data } }: ViewProps<Disasters>): VNode {
  const { earthquakes, fires, events } = data;
  return (
    <>
      <EventMap markers={markersOf(data)}>
        {earthquakes && <Key look="dot warn">Earthquakes</Key>}
        {fires && <Key look="dot bad">Fires</Key>}
        {events && <Key look="dot accent">Storms, floods and others</Key>}
      </EventMap>
      {events !== undefined && (
        <Section title="Storms, floods and others" note="The most severe first, as far as they are rated">
          <List rows={events?.events} first={4}>
            {EventItem}
          </List>
        </Section>
      )}
      <div class="columns">
        {earthquakes !== undefined && (
          <Section title="Earthquakes" note="The newest first">
            <List rows={earthquakes?.earthquakes} first={8}>
              {QuakeItem}
            </List>
          </Section>
        )}
        {fires !== undefined && (
          <Section title="Fires seen by satellite" note="The strongest first">
            <List rows={fires?.fireDetections} first={6}>
              {FireItem}
            </List>
          </Section>
        )}
      </div>
    </>
  );
}

export default { title: 'Natural disasters', Body } satisfies View<Disasters>;
