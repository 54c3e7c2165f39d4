import type { Domain } from '../../core/catalogue.ts';
import { BOOKS, forecasts } from './datasets/forecasts.ts';
import { worldEditions } from './datasets/world-edition.ts';
import { analyzeNewsHeadlines } from './tools/analyze-news-headlines.ts';
import { analyzeSituation, deductSituationRoute } from './tools/analyze-situation.ts';
import { generateForecasts } from './tools/generate-forecasts.ts';
import { countryBriefRoute, getCountryBrief } from './tools/get-country-brief.ts';
import { forecastsRoute, getForecastPredictions } from './tools/get-forecast-predictions.ts';
import { getForecastScorecard, scorecardRoute } from './tools/get-forecast-scorecard.ts';
import { getWorldBrief } from './tools/get-world-brief.ts';

export const analysis: Domain = {
  name: 'analysis',
  datasets: [...BOOKS.map(({ journal }) => journal), forecasts, worldEditions],
  tools: [
    getWorldBrief,
    getCountryBrief,
    analyzeSituation,
    analyzeNewsHeadlines,
    getForecastPredictions,
    generateForecasts,
    getForecastScorecard,
  ],
  routes: [countryBriefRoute, deductSituationRoute, forecastsRoute, scorecardRoute],
};
