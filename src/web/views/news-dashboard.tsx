import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Severity } from '../../core/dataset/record.ts';
import { countBy, distinct, distinctBy } from '../../lib/collections.ts';
import { countryName } from '../../lib/geo/countries.ts';
import type { Point } from '../../lib/geo/geo.ts';
import { containing, counted } from '../../lib/text/text.ts';
import { HOUR } from '../../lib/time/time.ts';
import { type Camera, cameraOnCountry, WHOLE_WORLD } from '../map/camera.ts';
import type { Marker } from '../map/pins.ts';
import { Key, type Shade, WorldMap } from '../map/world-map.tsx';
import { asWords, SEVERITY_TONES } from '../ui/format.ts';
import { Blank, Chip, Dot, Item, List, Notice, Section, When } from '../ui/parts.tsx';
import type { View, ViewProps } from '../ui/view.tsx';

const RANGE_HOURS = { '1h': 1, '6h': 6, '24h': 24, '48h': 48, '7d': 168, all: Number.POSITIVE_INFINITY };
const LAYER_LOOKS = {
  natural: { name: 'Natural events', tone: 'warn' },
  fires: { name: 'Fires', tone: 'bad' },
  waterways: { name: 'Waterways', tone: 'plain' },
} as const;
const SECTION_NAMES: Readonly<Record<string, string>> = {
  us: 'United States',
  middleeast: 'Middle East',
  latam: 'Latin America',
  gov: 'Government',
  thinktanks: 'Think tanks',
  intel: 'Defence and intelligence',
  ai: 'AI',
  vcblogs: 'Venture capital',
  regionalStartups: 'Regional startups',
  github: 'GitHub',
  dev: 'Development',
  ipo: 'IPOs',
  producthunt: 'Product Hunt',
};

interface Headline {
  readonly title: string;
  readonly source: string;
  readonly link: string;
  readonly publishedAt: number;
  readonly corroborationCount: number;
  readonly threat: { readonly level: string; readonly category: string };
  readonly countries: readonly string[];
}

interface Filter {
  readonly query?: string;
  readonly source?: string;
  readonly category?: string;
  readonly country?: string;
  readonly time_range?: keyof typeof RANGE_HOURS;
}

interface Dashboard {
  readonly categories: Readonly<Record<string, { readonly items: readonly Headline[] }>>;
  readonly feedStatuses: Readonly<Record<string, string>>;
  readonly generatedAt: string;
  readonly mapLayers?: Readonly<Record<string, readonly { title: string; location: Point }[] | null>>;
  readonly requestedView: Filter & {
    readonly renderer?: string;
    readonly map_latitude?: number;
    readonly map_longitude?: number;
    readonly map_zoom?: number;
  };
}

const sectionName = (section: string): string => SECTION_NAMES[section] ?? asWords(section);

function homeOf({ country, map_latitude, map_longitude, map_zoom }: Dashboard['requestedView']): Camera {
  const camera = (country && map_latitude === undefined && cameraOnCountry(country)) || WHOLE_WORLD;
  return {
    latitude: map_latitude ?? camera.latitude,
    longitude: map_longitude ?? camera.longitude,
    zoom: map_zoom ?? (map_latitude === undefined ? camera.zoom : 3),
  };
}

/** Without the country, which the map shows and chooses. Ages count from the digest's own time. */
function matching({ categories, generatedAt }: Dashboard, filter: Filter): [string, Headline[]][] {
  const since = Date.parse(generatedAt) - RANGE_HOURS[filter.time_range ?? 'all'] * HOUR;
  const [hasWords, isSource, isCategory] = [
    containing(filter.query),
    containing(filter.source),
    containing(filter.category),
  ];
  return Object.entries(categories).map(([section, { items }]) => [
    section,
    items.filter(
      ({ title, source, publishedAt, threat }) =>
        publishedAt >= since &&
        hasWords(title) &&
        isSource(source) &&
        [section, sectionName(section), threat.category].some(isCategory),
    ),
  ]);
}

function markersOf({ mapLayers }: Dashboard): Marker[] {
  return Object.entries(LAYER_LOOKS).flatMap(([layer, { name, tone }]) =>
    (mapLayers?.[layer] ?? []).map(({ title, location: point }, at) => {
      const id = `${layer} ${at}`;
      return { id, point, tone, label: title, item: <Item key={id} title={title} facts={[name]} /> };
    }),
  );
}

function HeadlineItem({ title, link, source, publishedAt, corroborationCount, threat }: Headline): VNode {
  const level = threat.level.replace('THREAT_LEVEL_', '').toLowerCase() as Severity;
  return (
    <Item
      key={link}
      lead={<Dot tone={SEVERITY_TONES[level]} label={`Level: ${level}`} />}
      title={title}
      url={link}
      facts={[
        source,
        <When key="when" at={publishedAt} />,
        corroborationCount > 1 && `${corroborationCount} newsrooms`,
      ]}
    />
  );
}

function Gaps({ answer: { feedStatuses, mapLayers = {} } }: { answer: Dashboard }): VNode {
  const troubled = Object.entries(feedStatuses).map(([feed, status]) => `${feed} (${status})`);
  const undrawn = Object.keys(mapLayers).filter((layer) => !mapLayers[layer]);
  return (
    <>
      {troubled.length > 0 && (
        <details class="notice warn">
          <summary>{counted(troubled.length, 'feed')} gave no usable headlines.</summary>
          {troubled.join(', ')}
        </details>
      )}
      {undrawn.length > 0 && <Notice tone="warn">There is no data to draw for: {undrawn.join(', ')}.</Notice>}
    </>
  );
}

function Body({ answer }: ViewProps<Dashboard>): VNode {
  const { requestedView, mapLayers } = answer;
  const [filter, setFilter] = useState<Filter>(requestedView);
  const change = (part: Filter): void => setFilter({ ...filter, ...part });
  const { country } = filter;

  const everywhere = matching(answer, filter);
  const headlines = distinctBy(
    everywhere.flatMap(([, items]) => items),
    ({ link }) => link,
  );
  const mentions = countBy(
    headlines.flatMap(({ countries }) => countries),
    (code) => code,
  );
  const most = Math.max(1, ...Object.values(mentions));
  const shadeOf = (code: string): Shade | undefined => {
    const count = mentions[code];
    return count
      ? { tone: 'accent', depth: 20 + 55 * Math.sqrt(count / most), note: counted(count, 'headline') }
      : undefined;
  };
  const panels = everywhere
    .map(([section, items]) => ({
      section,
      items: items.filter(({ countries }) => !country || countries.includes(country)),
    }))
    .filter(({ items }) => items.length > 0);
  const countries = distinct([...Object.keys(mentions), country]).sort((a, b) =>
    countryName(a).localeCompare(countryName(b)),
  );

  return (
    <>
      <Gaps answer={answer} />
      <div class="stack tight">
        <WorldMap
          label="A map of the countries that the headlines name"
          markers={markersOf(answer)}
          shadeOf={shadeOf}
          chosen={country}
          onChoose={(code) => change({ country: code === country ? undefined : code })}
          home={homeOf(requestedView)}
          isGlobe={requestedView.renderer === 'globe'}
        />
        <div class="legend">
          <Key look="swatch accent" depth={60}>
            Named in headlines
          </Key>
          {Object.entries(LAYER_LOOKS).map(
            ([layer, { name, tone }]) =>
              mapLayers?.[layer] && (
                <Key key={layer} look={`dot ${tone}`}>
                  {name}
                </Key>
              ),
          )}
        </div>
      </div>
      <div class="row filters">
        <input
          type="search"
          aria-label="Words in a headline"
          placeholder="Filter the headlines"
          value={filter.query ?? ''}
          onInput={({ currentTarget }) => change({ query: currentTarget.value })}
        />
        <select
          aria-label="Country"
          value={country ?? ''}
          onChange={({ currentTarget }) => change({ country: currentTarget.value || undefined })}
        >
          <option value="">All countries</option>
          {countries.map((code) => (
            <option key={code} value={code}>
              {countryName(code)}
            </option>
          ))}
        </select>
        <select
          aria-label="Age"
          value={filter.time_range ?? 'all'}
          onChange={({ currentTarget }) => change({ time_range: currentTarget.value as Filter['time_range'] })}
        >
          {Object.keys(RANGE_HOURS).map((range) => (
            <option key={range} value={range}>
              {range === 'all' ? 'Any age' : `Last ${range.replace(/(\D)$/, ' $1')}`}
            </option>
          ))}
        </select>
        {(['source', 'category'] as const).map(
          (part) =>
            filter[part] && (
              <Chip key={part} isOn onClick={() => change({ [part]: undefined })}>
                {asWords(part)}: {filter[part]} ×
              </Chip>
            ),
        )}
      </div>
      {panels.length === 0 && <Blank>No headline of this digest passes these filters.</Blank>}
      <div class="flow">
        {panels.map(({ section, items }) => (
          <Section key={section} title={sectionName(section)}>
            <List rows={items} first={5}>
              {HeadlineItem}
            </List>
          </Section>
        ))}
      </div>
    </>
  );
}

/** Its filters and its map show them, and the reader can change them. */
const SET_UP = [
  'query',
  'source',
  'category',
  'country',
  'time_range',
  'renderer',
  'map_layers',
  'map_latitude',
  'map_longitude',
  'map_zoom',
];

export default {
  title: 'News dashboard',
  unlisted: [...SET_UP, 'refresh', 'request_id'],
  Body,
} satisfies View<Dashboard>;
