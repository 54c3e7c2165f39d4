import { type Static, Type } from '@sinclair/typebox';
import { requireTime } from '../core/dated.ts';
import { type Document, readJson, unreadable } from '../core/document.ts';
import type { Provider } from '../core/provider.ts';
import { Nullable, OneOrMany } from '../core/schema.ts';
import { distanceKm, type Point } from '../lib/geo.ts';
import { SECOND } from '../lib/time.ts';

export const openMeteo: Provider = {
  id: 'open-meteo',
  name: 'Open-Meteo',
  hosts: ['archive-api.open-meteo.com', 'air-quality-api.open-meteo.com'],
  kind: 'structured',
  originCountry: 'CH',
  terms: 'noncommercial',
  licence: 'CC BY 4.0; the free API is for non-commercial use',
  attribution: 'Open-Meteo.com, from Copernicus ERA5 and CAMS',
  redistributable: true,
  pace: { gapMs: 2000 },
};

/** A reply's coordinates snap to the model's grid. */
const GRID_SLACK_KM = 50;

const Columns = Type.Object(
  { time: Type.Array(Type.String()) },
  { additionalProperties: Type.Array(Nullable(Type.Number())) },
);
const Cell = Type.Object({
  latitude: Type.Number(),
  longitude: Type.Number(),
  utc_offset_seconds: Type.Integer(),
  daily: Type.Optional(Columns),
  hourly: Type.Optional(Columns),
});

export interface GridSeries<V extends string> extends Point {
  /** Oldest first; only the times at which every variable has a value. */
  readonly rows: readonly ({ readonly time: number } & Readonly<Record<V, number>>)[];
}

export function pointsQuery(points: readonly Point[]): string {
  return `latitude=${points.map(({ latitude }) => latitude)}&longitude=${points.map(({ longitude }) => longitude)}&timezone=UTC`;
}

/** One series for each point of a reply. A day is dated by its midnight in UTC, whatever the reply's zone. */
export function readGrid<const V extends string>(
  document: Document,
  step: 'daily' | 'hourly',
  variables: readonly V[],
): GridSeries<V>[] {
  const cells: Static<typeof Cell>[] = [readJson(document, OneOrMany(Cell))].flat();
  return cells.map(({ latitude, longitude, utc_offset_seconds, [step]: table }) => {
    const columns = (table ?? {}) as Partial<Record<V, (number | null)[]>>;
    const lacking = variables.filter((variable) => !columns[variable]);
    if (!table || lacking.length > 0) throw unreadable(document, `it has no ${step} ${lacking.join(' or ')}.`);
    const offset = step === 'hourly' ? utc_offset_seconds * SECOND : 0;
    const rows = table.time.flatMap((text, at) => {
      const values = variables.map((variable) => [variable, columns[variable]?.[at]] as const);
      if (values.some(([, value]) => typeof value !== 'number')) return [];
      return { time: requireTime(document, text) - offset, ...(Object.fromEntries(values) as Record<V, number>) };
    });
    return { latitude, longitude, rows };
  });
}

export function seriesAt<S extends Point>(point: Point, series: readonly S[]): S | undefined {
  return series
    .filter((cell) => distanceKm(cell, point) <= GRID_SLACK_KM)
    .sort((a, b) => distanceKm(a, point) - distanceKm(b, point))[0];
}
