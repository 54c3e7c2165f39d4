/**
 * The MCP App views. Each is `src/web/views/<name>.tsx`, with a line here and in `web/console/all-views.ts`, and a tool
 * names its own in `view`. `test/web/` then tries it with each argument, without optional fields, and with refused calls.
 */
export const VIEW_NAMES = [
  'country-risk',
  'world-brief',
  'country-brief',
  'market-radar',
  'chokepoint-monitor',
  'news-intelligence',
  'conflict-events',
  'natural-disasters',
  'prediction-markets',
  'forecasts',
  'news-dashboard',
] as const;

export type ViewName = (typeof VIEW_NAMES)[number];

export function viewUri(name: ViewName): string {
  return `ui://worldmonitor/${name}.html`;
}
