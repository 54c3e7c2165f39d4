import { Type } from '@sinclair/typebox';
import { camelCaseFields, camelCaseSchema } from '../../../core/operation/camel-case.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { Choice, EpochMs } from '../../../core/schema.ts';
import { airRoute } from '../../health/index.ts';
import { climateDisasters } from '../datasets/events/climate-disasters.ts';
import { climateNews, NewsItem } from '../datasets/events/climate-news.ts';
import { GasReport, greenhouseGases } from '../datasets/indicators/greenhouse-gases.ts';
import { OceanIce, oceanIce } from '../datasets/indicators/ocean-ice.ts';
import { zoneWeather } from '../datasets/zone-weather.ts';
import { ANOMALY_SEVERITIES, Anomaly, severityRank } from '../model/anomalies/anomaly.ts';
import { readAnomalies } from '../model/anomalies/read-anomalies.ts';
import { Disaster } from '../model/disaster.ts';

export const listAirQualityData = airRoute('/api/climate/v1/list-air-quality-data', 'stations');

export const getCo2Monitoring = defineRoute({
  path: '/api/climate/v1/get-co2-monitoring',
  description: 'Carbon dioxide at Mauna Loa, and global methane and nitrous oxide.',
  access: 'key',
  input: {},
  output: Type.Object({ monitoring: GasReport }),
  reads: [greenhouseGases],
  run(_, context) {
    const reading = context.read(greenhouseGases);
    return reading.ok ? { monitoring: reading.data } : undefined;
  },
});

export const getOceanIceData = defineRoute({
  path: '/api/climate/v1/get-ocean-ice-data',
  description: 'Arctic sea ice, sea level, ocean heat and sea-surface temperature, each with its own date.',
  access: 'key',
  input: {},
  output: Type.Object({ data: camelCaseSchema(OceanIce) }),
  reads: [oceanIce],
  run(_, context) {
    const reading = context.read(oceanIce);
    return reading.ok ? { data: camelCaseFields(reading.data) } : undefined;
  },
});

export const listClimateAnomalies = defineRoute({
  path: '/api/climate/v1/list-climate-anomalies',
  description: "A recent week's temperature and rain against the normals of 1991-2020, the most severe first.",
  access: 'key',
  input: {
    min_severity: Type.Optional(Choice(ANOMALY_SEVERITIES, { description: 'The lowest severity to list.' })),
    ...pageArguments(100, 100),
  },
  output: Type.Object({ anomalies: Type.Array(Anomaly), pagination: Pagination }),
  reads: [zoneWeather],
  run({ min_severity: severity = 'ANOMALY_SEVERITY_NORMAL', ...page }, context) {
    const matching = readAnomalies(context)?.filter((anomaly) => severityRank(anomaly) >= severityRank({ severity }));
    if (!matching) return undefined;
    const { rows, pagination } = takePage(context, zoneWeather, matching, page);
    return { anomalies: rows, pagination };
  },
});

export const listClimateDisasters = defineRoute({
  path: '/api/climate/v1/list-climate-disasters',
  description: 'Floods, storms, droughts, fires and extremes of temperature, the newest first.',
  access: 'key',
  input: pageArguments(100, 200),
  output: Type.Object({ disasters: Type.Array(Disaster), pagination: Pagination }),
  reads: [climateDisasters],
  run(args, context) {
    const reading = context.read(climateDisasters);
    if (!reading.ok) return undefined;
    const { rows, pagination } = takePage(context, climateDisasters, reading.data, args);
    return { disasters: rows, pagination };
  },
});

export const listClimateNews = defineRoute({
  path: '/api/climate/v1/list-climate-news',
  description: 'Articles from climate news feeds, the newest first.',
  access: 'key',
  input: {},
  output: Type.Object({
    items: Type.Array(NewsItem),
    dataAvailable: Type.Boolean(),
    fetchedAt: Type.Optional(EpochMs),
  }),
  whenUnavailable: { items: [], dataAvailable: false },
  reads: [climateNews],
  run(_, context) {
    const reading = context.read(climateNews);
    if (!reading.ok) return undefined;
    return { items: context.take(climateNews, reading.data, 100), dataAvailable: true, fetchedAt: reading.fetchedAt };
  },
});
