export const RISK_LEVELS = ['good', 'moderate', 'sensitive', 'unhealthy', 'very_unhealthy', 'hazardous'] as const;

/** The US EPA's PM2.5 breakpoints of 2024: the lowest and highest concentration, then index, of each risk level. */
const BANDS = [
  [0, 9, 0, 50],
  [9.1, 35.4, 51, 100],
  [35.5, 55.4, 101, 150],
  [55.5, 125.4, 151, 200],
  [125.5, 225.4, 201, 300],
  [225.5, 325.4, 301, 500],
] as const;

/** `pm25` is in µg/m³. The index ends at 500. */
export function airQualityIndex(pm25: number): { aqi: number; risk_level: (typeof RISK_LEVELS)[number] } {
  const truncated = Math.floor(pm25 * 10) / 10;
  const at = BANDS.findIndex(([, highest]) => truncated <= highest);
  const [band, risk_level] = [BANDS[at], RISK_LEVELS[at]];
  if (!band || !risk_level) return { aqi: 500, risk_level: 'hazardous' };
  const [low, high, lowIndex, highIndex] = band;
  return { aqi: Math.round(lowIndex + ((highIndex - lowIndex) * (truncated - low)) / (high - low)), risk_level };
}
