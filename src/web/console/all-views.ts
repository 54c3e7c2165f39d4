import type { ViewName } from '../../core/operation/views.ts';
import type { View } from '../ui/view.tsx';
import chokepointMonitor from '../views/chokepoint-monitor.tsx';
import conflictEvents from '../views/conflict-events.tsx';
import countryBrief from '../views/country-brief.tsx';
import countryRisk from '../views/country-risk.tsx';
import forecasts from '../views/forecasts.tsx';
import marketRadar from '../views/market-radar.tsx';
import naturalDisasters from '../views/natural-disasters.tsx';
import newsDashboard from '../views/news-dashboard.tsx';
import newsIntelligence from '../views/news-intelligence.tsx';
import predictionMarkets from '../views/prediction-markets.tsx';
import worldBrief from '../views/world-brief.tsx';

export const VIEWS: Readonly<Record<ViewName, View>> = {
  'chokepoint-monitor': chokepointMonitor,
  'conflict-events': conflictEvents,
  'country-brief': countryBrief,
  'country-risk': countryRisk,
  forecasts,
  'market-radar': marketRadar,
  'natural-disasters': naturalDisasters,
  'news-dashboard': newsDashboard,
  'news-intelligence': newsIntelligence,
  'prediction-markets': predictionMarkets,
  'world-brief': worldBrief,
};
