import { type Static, Type } from '@sinclair/typebox';
import { mean } from 'simple-statistics';
import { defineSource, type Parsed } from '../../../core/dataset.ts';
import { type Document, unreadable } from '../../../core/document.ts';
import { ProviderError } from '../../../core/errors.ts';
import { Choice, EpochMs } from '../../../core/schema.ts';
import { readCsv } from '../../../core/table.ts';
import { parseNumber, round } from '../../../lib/numbers.ts';
import { quote } from '../../../lib/text.ts';
import { DAY, utcDay } from '../../../lib/time.ts';
import { nsidc } from '../../../providers/nsidc-sea-ice.ts';
import { SLOW_SCHEDULE } from './series.ts';

const FOLDER = 'https://noaadata.apps.nsidc.org/NOAA/G02135/north/daily/data';
const FILES = ['N_seaice_extent_daily_v4.0.csv', 'N_seaice_extent_climatology_1981-2010_v4.0.csv'];

const Anomaly = Type.Number({ description: 'Against the mean of 1981-2010, million km².' });
export const SeaIce = Type.Object({
  arctic_extent_mkm2: Type.Number(),
  arctic_extent_anomaly_mkm2: Anomaly,
  arctic_trend: Choice(['below_average', 'average', 'above_average'], {
    description: 'Against the middle half of the years 1981-2010, on that day.',
  }),
  ice_trend_12m: Type.Array(Type.Object({ month: Type.String(), extent_mkm2: Type.Number(), anomaly_mkm2: Anomaly }), {
    description: 'Means of the daily extents. The last month is not over.',
  }),
  measured_at: { ...EpochMs, description: 'The day of the Arctic extent, epoch ms.' },
});

const isClimatology = ({ bytes }: Document): boolean =>
  /average extent/i.test(Buffer.from(bytes.subarray(0, 500)).toString());

/** The first `width` cells of each row that starts with a whole number; the others are titles and units. */
function readRows(document: Document, width: number): number[][] {
  const separator = (text: string): string => text.match(/^ *\d+([,;\t])/m)?.[1] ?? ',';
  return readCsv(document, separator)
    .filter(([first = '']) => /^\d+$/.test(first))
    .map((cells) => {
      const numbers = cells.slice(0, width).flatMap((cell) => parseNumber(cell.replace(',', '.')) ?? []);
      if (numbers.length < width) throw unreadable(document, `the row ${quote(cells.join())} lacks a number.`);
      return numbers;
    });
}

export const seaIce = defineSource({
  id: 'nsidc-sea-ice',
  provider: nsidc,
  domain: 'climate',
  schema: SeaIce,
  ...SLOW_SCHEDULE,
  maxContentAge: 7 * DAY,
  health: { minRows: 12, maxShrink: 0.1 },

  fetch: ({ download }) => Promise.all(FILES.map((name) => download({ name, url: `${FOLDER}/${name}` }))),

  parse(documents): Parsed<Static<typeof SeaIce>> {
    const [daily, climatology] = [documents.find((file) => !isClimatology(file)), documents.find(isClimatology)];
    if (!daily || !climatology) throw new ProviderError(`Both ${FILES.join(' and ')} are needed.`);
    const normals = new Map(
      readRows(climatology, 8).map(([day, average = 0, , , low = 0, , high = 0]) => [day, { average, low, high }]),
    );
    const days = readRows(daily, 5).flatMap(([year = 0, month = 1, day, extent = 0]) => {
      const time = Date.UTC(year, month - 1, day);
      const normal = normals.get((time - Date.UTC(year, 0, 0)) / DAY);
      return normal && extent > 0 ? { time, extent, normal } : [];
    });
    const latest = days.at(-1);
    if (!latest) throw unreadable(daily, 'it has no day that the climatology covers.');
    const { time, extent, normal } = latest;
    const months = [...Map.groupBy(days, (day) => utcDay(day.time).slice(0, 7))].slice(-12);
    return {
      data: {
        arctic_extent_mkm2: extent,
        arctic_extent_anomaly_mkm2: round(extent - normal.average, 3),
        arctic_trend: extent < normal.low ? 'below_average' : extent > normal.high ? 'above_average' : 'average',
        ice_trend_12m: months.map(([month, group]) => ({
          month,
          extent_mkm2: round(mean(group.map((day) => day.extent)), 2),
          anomaly_mkm2: round(mean(group.map((day) => day.extent - day.normal.average)), 2),
        })),
        measured_at: time,
      },
      observedAt: time,
    };
  },

  countRows: ({ ice_trend_12m }) => ice_trend_12m.length,
});
