import type { VNode } from 'preact';
import type { Point } from '../../lib/geo.ts';
import type { Marker } from '../map/pins.ts';
import { EventMap, Key } from '../map/world-map.tsx';
import { asWords, formatNumber, type Tone } from '../ui/format.ts';
import { Item, List, Notice, Section, When } from '../ui/parts.tsx';
import type { Snapshot, View, ViewProps } from '../ui/view.tsx';

interface VerifiedEvent {
  readonly id: string;
  readonly sideA: string;
  readonly sideB: string;
  readonly violenceType: string;
  readonly country: string;
  readonly place?: string;
  readonly deathsBest: number;
  readonly dateStart: number;
  readonly location?: Point;
}

interface Report {
  readonly id: string;
  readonly title: string;
  readonly occurredAt: number;
  readonly location?: Point;
  readonly fatalities?: number;
  readonly sourceUrls?: readonly string[];
  readonly confidence: string;
}

type Conflicts = Snapshot<{
  'ucdp-events': { events: readonly VerifiedEvent[] };
  'armed-events': { events: readonly Report[] };
  events: { events: readonly Report[] };
  truncation: { original_event_count: number; returned_event_count: number };
}>;

function Deaths({ count }: { count: number }): VNode {
  return (
    <span class="number">
      <strong>{formatNumber(count)}</strong> <span class="facts">dead</span>
    </span>
  );
}

function VerifiedItem(event: VerifiedEvent): VNode {
  const { id, sideA, sideB, violenceType, country, place, deathsBest, dateStart } = event;
  return (
    <Item
      key={id}
      title={`${sideA} against ${sideB}`}
      facts={[
        [place, country].filter(Boolean).join(', '),
        asWords(violenceType.replace('UCDP_VIOLENCE_TYPE_', '')),
        <When key="when" at={dateStart} />,
      ]}
      end={<Deaths count={deathsBest} />}
    />
  );
}

function ReportItem({ id, title, occurredAt, fatalities, sourceUrls, confidence }: Report): VNode {
  const basis = confidence === 'CONFIDENCE_LEVEL_HIGH' ? 'ACLED' : 'Machine-coded, unverified';
  return (
    <Item
      key={id}
      title={title}
      url={sourceUrls?.[0]}
      facts={[basis, <When key="when" at={occurredAt} />]}
      end={fatalities ? <Deaths count={fatalities} /> : undefined}
    />
  );
}

function reportMarkers(reports: readonly Report[] = [], tone: Tone): Marker[] {
  return reports.flatMap((report) =>
    report.location
      ? { id: report.id, point: report.location, tone, label: report.title, item: ReportItem(report) }
      : [],
  );
}

function Body({ answer: { data } }: ViewProps<Conflicts>): VNode {
  const [verified, armed, unrest] = [data['ucdp-events']?.events, data['armed-events']?.events, data.events?.events];
  const markers = [
    ...(verified ?? []).flatMap((event): Marker[] => {
      const { id, location: point, place, country } = event;
      return point ? [{ id, point, tone: 'bad', label: place ?? country, item: VerifiedItem(event) }] : [];
    }),
    ...reportMarkers(armed, 'high'),
    ...reportMarkers(unrest, 'warn'),
  ];
  const { truncation } = data;
  return (
    <>
      {truncation && (
        <Notice tone="warn" title="The lists were trimmed to fit.">
          {`They hold ${formatNumber(truncation.returned_event_count)} of ${formatNumber(truncation.original_event_count)} events.`}
        </Notice>
      )}
      <EventMap markers={markers}>
        <Key look="dot bad">Verified deadly violence</Key>
        <Key look="dot high">Armed events</Key>
        <Key look="dot warn">Unrest</Key>
      </EventMap>
      <Section title="Verified deadly violence" note="UCDP, published one to two months late">
        <List rows={verified} first={14}>
          {VerifiedItem}
        </List>
      </Section>
      <div class="columns">
        <Section title="Armed events" note="Recent">
          <List rows={armed} first={4}>
            {ReportItem}
          </List>
        </Section>
        <Section title="Unrest" note="Recent">
          <List rows={unrest} first={4}>
            {ReportItem}
          </List>
        </Section>
      </div>
    </>
  );
}

export default { title: 'Conflict events', Body } satisfies View<Conflicts>;
