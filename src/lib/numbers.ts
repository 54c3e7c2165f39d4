export function round(value: number, decimals = 0): number {
  return Number(value.toFixed(decimals));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number written in decimal. Unlike `Number`, it never reads blank text as 0. */
export function parseNumber(text: string | null | undefined): number | undefined {
  const trimmed = text?.trim() ?? '';
  return DECIMAL.test(trimmed) && Number.isFinite(Number(trimmed)) ? Number(trimmed) : undefined;
}

/** In percent, to two decimals. Undefined without a positive base. */
export function percentChange(from: number | null | undefined, to: number): number | undefined {
  return from && from > 0 ? round((to / from - 1) * 100, 2) : undefined;
}
