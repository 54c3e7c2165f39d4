import { defineBundled } from '../../../core/dataset/dataset.ts';
import { distanceKm, KM_PER_DEGREE, type Point } from '../../../lib/geo/geo.ts';

export const THREAT_WEIGHTS = { NORMAL: 0, ELEVATED: 15, HIGH: 30, CRITICAL: 40, WAR_ZONE: 70 } as const;

export interface Chokepoint {
  readonly id: string;
  /** In its resource's URI. */
  readonly slug: string;
  readonly name: string;
  readonly portWatchId: string;
  readonly location: Point;
  /** Of the circle in which ships on AIS are counted. */
  readonly radiusDegrees: number;
  /** The states on its shores. */
  readonly countries: readonly string[];
  /** A standing assessment, which no feed changes. */
  readonly threat: keyof typeof THREAT_WEIGHTS;
  /** Million barrels a day in 2023, from table 1 of the EIA's report of June 2024. Suez includes the SUMED pipeline. */
  readonly baselineMbd?: number;
}

type Row = [
  id: string,
  slug: string,
  name: string,
  portWatchNumber: number,
  latitude: number,
  longitude: number,
  radiusDegrees: number,
  countries: string,
  threat: Chokepoint['threat'],
  baselineMbd?: number,
];

const ROWS: readonly Row[] = [
  ['hormuz_strait', 'strait-of-hormuz', 'Strait of Hormuz', 6, 26.56, 56.25, 1, 'IR OM AE', 'WAR_ZONE', 20.9],
  ['malacca_strait', 'strait-of-malacca', 'Malacca Strait', 5, 2.5, 101.5, 1, 'MY ID SG', 'NORMAL', 23.7],
  ['suez', 'suez', 'Suez Canal', 1, 30.45, 32.35, 0.5, 'EG', 'HIGH', 8.8],
  ['bab_el_mandeb', 'bab-el-mandeb', 'Bab el-Mandeb Strait', 4, 12.58, 43.33, 1, 'YE DJ ER', 'CRITICAL', 8.6],
  ['bosphorus', 'bosphorus', 'Bosporus Strait', 3, 41.12, 29.05, 0.2, 'TR', 'ELEVATED', 3.4],
  ['panama', 'panama-canal', 'Panama Canal', 2, 9.08, -79.68, 0.5, 'PA', 'NORMAL', 2.1],
  ['taiwan_strait', 'taiwan-strait', 'Taiwan Strait', 11, 24, 119.5, 1, 'TW CN', 'ELEVATED'],
  ['cape_of_good_hope', 'cape-of-good-hope', 'Cape of Good Hope', 7, -34.36, 18.49, 1, 'ZA', 'NORMAL'],
  ['gibraltar', 'strait-of-gibraltar', 'Gibraltar Strait', 8, 35.96, -5.35, 0.5, 'ES MA GI', 'NORMAL'],
  ['korea_strait', 'korea-strait', 'Korea Strait', 12, 34, 129, 1, 'KR JP', 'NORMAL'],
  ['dover_strait', 'dover-strait', 'Dover Strait', 9, 51.05, 1.45, 0.5, 'GB FR', 'NORMAL'],
  ['kerch_strait', 'kerch-strait', 'Kerch Strait', 28, 45.33, 36.6, 0.5, 'UA RU', 'WAR_ZONE'],
  ['lombok_strait', 'lombok-strait', 'Lombok Strait', 15, -8.47, 115.72, 0.5, 'ID', 'NORMAL'],
];

export const BASELINE_ORIGIN = { source: 'US EIA, World Oil Transit Chokepoints', referenceYear: 2023 };

export const chokepoints = defineBundled<readonly Chokepoint[]>({
  id: 'chokepoints',
  citation: `Oil baselines: ${BASELINE_ORIGIN.source}, ${BASELINE_ORIGIN.referenceYear}. Threat tiers: World Monitor's published method. Radii and shores are model-labelled.`,
  compiledOn: '2026-12-25',
  data: ROWS.map(([id, slug, name, number, latitude, longitude, radiusDegrees, countries, threat, baselineMbd]) => ({
    id,
    slug,
    name,
    portWatchId: `chokepoint${number}`,
    location: { latitude, longitude },
    radiusDegrees,
    countries: countries.split(' '),
    threat,
    baselineMbd,
  })),
});

export function chokepointAt(point: Point): Chokepoint | undefined {
  return chokepoints.data.find(
    ({ location, radiusDegrees }) =>
      Math.abs(location.latitude - point.latitude) <= radiusDegrees &&
      distanceKm(location, point) <= radiusDegrees * KM_PER_DEGREE,
  );
}
