import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { placeList } from '../../../../core/dataset/place-list.ts';
import { readText } from '../../../../formats/documents.ts';
import { countryAt } from '../../../../lib/geo/borders.ts';
import { HOUR, newest } from '../../../../lib/time/time.ts';
import { openMeteo, pointsQuery, readGrid, seriesAt } from '../../../../providers/open-meteo.ts';
import { AirReading } from '../../model/air/air-reading.ts';

/** Positions are model-labelled. Each city counts as one call against the provider's quota. */
export const airCities = placeList({
  name: 'air-cities',
  description: 'the cities whose modelled air quality is read',
  maxItems: 60,
  defaults: {
    Delhi: [28.6, 77.2],
    Mumbai: [19.1, 72.9],
    Lahore: [31.5, 74.3],
    Karachi: [24.9, 67],
    Dhaka: [23.8, 90.4],
    Kathmandu: [27.7, 85.3],
    Kabul: [34.5, 69.2],
    Beijing: [39.9, 116.4],
    Shanghai: [31.2, 121.5],
    Seoul: [37.6, 127],
    Tokyo: [35.7, 139.7],
    Hanoi: [21, 105.8],
    Bangkok: [13.8, 100.5],
    Jakarta: [-6.2, 106.8],
    Manila: [14.6, 121],
    Tashkent: [41.3, 69.3],
    Tehran: [35.7, 51.4],
    Baghdad: [33.3, 44.4],
    Riyadh: [24.7, 46.7],
    Dubai: [25.2, 55.3],
    Istanbul: [41, 29],
    Cairo: [30, 31.2],
    Lagos: [6.5, 3.4],
    Kinshasa: [-4.4, 15.3],
    Nairobi: [-1.3, 36.8],
    Johannesburg: [-26.2, 28],
    Moscow: [55.8, 37.6],
    Kyiv: [50.5, 30.5],
    Warsaw: [52.2, 21],
    Berlin: [52.5, 13.4],
    Paris: [48.9, 2.4],
    London: [51.5, -0.1],
    Lisbon: [38.7, -9.1],
    'New York': [40.7, -74],
    'Los Angeles': [34.1, -118.2],
    Toronto: [43.7, -79.4],
    'Mexico City': [19.4, -99.1],
    'São Paulo': [-23.6, -46.6],
    Santiago: [-33.4, -70.7],
    Sydney: [-33.9, 151.2],
  },
  demoNames: ['Delhi', 'Dhaka', 'Tehran', 'Lisbon'],
});

export const modelledAir = defineSource({
  id: 'open-meteo/air',
  covers: 'Modelled PM2.5, on a grid of about 45 km, for the 40 cities that `worldmonitor air-cities` lists.',
  provider: openMeteo,
  proof: {
    level: 'real',
    note: "Eight hours of Lahore's PM2.5 in October 2026, from imtiazNDMA/EarlyWarningSystem, and no reply for several cities.",
  },
  domain: 'health',
  schema: Type.Array(Type.Object({ city: Type.String(), ...AirReading.properties })),
  every: HOUR,
  maxFetchAge: 3 * HOUR,
  maxContentAge: 6 * HOUR,
  health: { minRows: 1, maxShrink: 1 },
  lists: [airCities],
  claims: (document) => readText(document).includes('"pm2_5"'),

  fetch: async ({ download, list }) => [
    await download({
      name: 'air-quality.json',
      url: `https://air-quality-api.open-meteo.com/v1/air-quality?${pointsQuery(list(airCities))}&hourly=pm2_5&forecast_days=1`,
    }),
  ],

  parse(documents, { list, now, rows }) {
    const series = documents.flatMap((document) => readGrid(document, rows, 'hourly', ['pm2_5']));
    const data = list(airCities).flatMap((city) => {
      // The hours after the present are a forecast.
      const hour = seriesAt(city, series)?.rows.findLast(({ time, pm2_5 }) => time <= now && pm2_5 >= 0);
      if (!hour) return [];
      const { name, latitude: lat, longitude: lng } = city;
      return { city: name, lat, lng, country_code: countryAt(city), pm25: hour.pm2_5, measured_at: hour.time };
    });
    const silent = list(airCities).filter(({ name }) => !data.some(({ city }) => city === name));
    return {
      data,
      observedAt: newest(data.map(({ measured_at }) => measured_at)),
      missing: silent.length > 0 ? `No value for ${silent.map(({ name }) => name).join(', ')}.` : undefined,
      note: 'Values of the CAMS model, not measurements.',
    };
  },

  countRows: (cities) => cities.length,
});
