import { Type } from '@sinclair/typebox';
import { type Document, unreadable } from '../core/dataset/document.ts';
import type { Provider } from '../core/dataset/provider.ts';
import { RawRows, type RowReader } from '../core/dataset/rows.ts';
import { requireTime } from '../formats/date-cells.ts';
import { readJson } from '../formats/documents.ts';
import { distanceKm, type Point } from '../lib/geo/geo.ts';
import { SECOND } from '../lib/time/time.ts';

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

const Columns = Type.Record(Type.String(), Type.Unknown());
const Cell = Type.Object({
  latitude: Type.Number(),
  longitude: Type.Number(),
  utc_offset_seconds: Type.Optional(Type.Integer()),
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
  rows: RowReader,
  step: 'daily' | 'hourly',
  variables: readonly V[],
): GridSeries<V>[] {
  const cells = rows.read(document, [readJson(document, Type.Union([RawRows, Cell]))].flat(), {
    from: Cell,
    key: ({ latitude, longitude }) => `${latitude}, ${longitude}`,
    read({ latitude, longitude, utc_offset_seconds, [step]: table = {} }): GridSeries<V> {
      const [times, ...columns] = ['time', ...variables].map((name) => {
        const column: unknown = table[name];
        if (!Array.isArray(column)) throw new Error(`it has no ${step} ${name}`);
        return column as unknown[];
      });
      const offset = step === 'daily' ? 0 : utc_offset_seconds;
      if (offset === undefined) throw new Error('it has no time zone');
      // Nulls at the end are times that the model has not reached yet.
      const reached = Math.min(...columns.map((column) => column.findLastIndex((value) => value !== null)));
      const series = rows.read(document, times?.keys() ?? [], {
        key: (at) => `${times?.[at]} at ${latitude}, ${longitude}`,
        read(at) {
          if (at > reached) return undefined;
          const values = columns.map((column) => column[at]);
          if (values.some((value) => typeof value !== 'number')) throw new Error('a value is not a number');
          const named = Object.fromEntries(variables.map((variable, index) => [variable, values[index]]));
          return {
            time: requireTime(document, String(times?.[at])) - offset * SECOND,
            ...(named as Record<V, number>),
          };
        },
        // Hours to come are a forecast, and not a fault.
        datedBy: ({ time }) => (step === 'daily' ? time : undefined),
      });
      return { latitude, longitude, rows: series };
    },
  });
  if (cells.length === 0) throw unreadable(document, `it has no ${step} ${variables.join(' or ')}.`);
  return cells;
}

export function seriesAt<S extends Point>(point: Point, series: readonly S[]): S | undefined {
  return series
    .filter((cell) => distanceKm(cell, point) <= GRID_SLACK_KM)
    .sort((a, b) => distanceKm(a, point) - distanceKm(b, point))[0];
}
