import { type Static, Type } from '@sinclair/typebox';
import { defineDerived, soleInput } from '../../../core/dataset/dataset.ts';
import { compareText } from '../../../lib/text/text.ts';
import { placeFields, positiveReports } from './positive-reports.ts';

const LEAST_REPORTS = 3;

export const PositiveEvent = Type.Object({
  ...placeFields,
  count: Type.Integer({ description: 'Articles.' }),
  timestamp: Type.Integer({ description: 'When the newest was seen, epoch ms.' }),
});

/** Places with three or more upbeat articles of one category in a day, the most reported first. */
export const positiveEvents = defineDerived({
  id: 'positive-events',
  inputs: { held: positiveReports },
  derive: ({ held }): Static<typeof PositiveEvent>[] =>
    [
      ...Map.groupBy(
        soleInput(held).data.reports,
        ({ latitude, longitude, category }) => `${latitude} ${longitude} ${category}`,
      ).values(),
    ]
      .filter(({ length }) => length >= LEAST_REPORTS)
      .map((reports) => {
        const { name, latitude, longitude, category, seenAt } = reports.reduce((a, b) => (b.seenAt > a.seenAt ? b : a));
        return { name, latitude, longitude, category, count: reports.length, timestamp: seenAt };
      })
      .sort((a, b) => b.count - a.count || compareText(a.name, b.name)),
});
