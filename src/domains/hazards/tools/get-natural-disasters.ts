import { Type } from '@sinclair/typebox';
import { orNull } from '../../../core/dataset/reading.ts';
import { CountryArgument, LimitArgument, selecting } from '../../../core/operation/argument-types.ts';
import { GeoFilter, GeoReport, geoArguments } from '../../../core/operation/geo-filter.ts';
import { defineSnapshotTool } from '../../../core/operation/operation.ts';
import { Choice } from '../../../core/schema.ts';
import { Earthquake, earthquakes } from '../datasets/earthquakes.ts';
import { FireDetection, firmsFires } from '../datasets/firms-fires.ts';
import { naturalEvents } from '../datasets/natural-events.ts';
import { isMeasured, NaturalEvent } from '../model/natural-event.ts';

const PARTS = ['earthquakes', 'wildfires', 'other'] as const;

export const getNaturalDisasters = defineSnapshotTool({
  name: 'get_natural_disasters',
  toolset: 'hazards',
  title: 'Natural disasters',
  view: 'natural-disasters',
  description:
    'Current earthquakes (M4.5+, past week), hurricanes and other storms, floods, volcanoes, droughts, and ' +
    'wildfires seen by satellite in the past day.',
  access: 'free-account',
  core: true,
  input: {
    dataset: Type.Optional(Type.Array(Choice(PARTS), { description: 'Default: all.' })),
    min_magnitude: Type.Optional(Type.Number({ description: 'Also filters other events, each in its own unit.' })),
    active_only: Type.Optional(Type.Boolean({ description: 'Drop closed events.' })),
    country: Type.Optional(CountryArgument()),
    ...geoArguments,
    limit: LimitArgument(30, { per: 'list' }),
  },
  labels: {
    earthquakes: Type.Object({ earthquakes: Type.Array(Earthquake) }),
    fires: Type.Object({ fireDetections: Type.Array(FireDetection) }),
    events: Type.Object({ events: Type.Array(NaturalEvent) }),
    geo_filter: GeoReport,
  },
  reads: [earthquakes, firmsFires, naturalEvents],

  run({ dataset, min_magnitude = Number.NEGATIVE_INFINITY, active_only, country, limit, ...area }, context) {
    const geo = new GeoFilter(area, context.now);
    const isLocal = ({ countryCode }: { countryCode?: string }): boolean => !country || countryCode === country;
    // A magnitude that should be there and is not could be any.
    const isStrongEnough = ({ magnitude = min_magnitude }: { magnitude?: number }): boolean =>
      magnitude >= min_magnitude;
    const isWanted = (event: NaturalEvent): boolean =>
      isStrongEnough(isMeasured(event) ? event : { magnitude: event.magnitude ?? 0 }) &&
      !(active_only && event.closed) &&
      (!country || event.countryCodes.includes(country));
    // Hosted clients give `min_magnitude` and still read the fires, which have none.
    const asksFor = selecting(dataset);
    return {
      ...(asksFor('earthquakes') && {
        earthquakes: orNull(context.read(earthquakes), (all) => ({
          earthquakes: context.take(
            earthquakes,
            geo
              .apply(all, ({ location, occurredAt }) => ({ point: location, at: occurredAt }))
              .filter((quake) => isLocal(quake) && isStrongEnough(quake)),
            limit,
          ),
        })),
      }),
      ...(asksFor('wildfires') && {
        fires: orNull(context.read(firmsFires), ({ detections }) => ({
          fireDetections: context.take(
            firmsFires,
            geo.apply(detections, ({ location, detectedAt }) => ({ point: location, at: detectedAt })).filter(isLocal),
            limit,
          ),
        })),
      }),
      ...(asksFor('other') && {
        events: orNull(context.read(naturalEvents), (all) => ({
          events: context.take(
            naturalEvents,
            geo
              .apply(all, ({ lat, lon, date }) => ({ point: { latitude: lat, longitude: lon }, at: date }))
              .filter(isWanted),
            limit,
          ),
        })),
      }),
      ...geo.report(),
    };
  },
});
