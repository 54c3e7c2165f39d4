import { Type } from '@sinclair/typebox';
import { CountryArgument } from '../../../core/operation/argument-types.ts';
import { definePrompt, type Prompt } from '../../../core/operation/prompt.ts';
import { countrySuggestions } from '../../../core/operation/suggestions.ts';
import { getConflictEvents, getCountryBrief, getCountryRisk, getNewsIntelligence } from '../../analysis/index.ts';
import { getCountryMacro } from '../../economy/index.ts';
import { getEnergyIntelligence } from '../../energy/index.ts';
import { chokepointArgument, chokepoints, getChokepointStatus } from '../../maritime/index.ts';
import { getMarketData } from '../../markets/index.ts';

const ANY_COUNTRY = {
  input: { country: Type.Optional(CountryArgument('ISO code or name. The whole world if left out.')) },
  suggestions: { country: countrySuggestions() },
};

const countryBriefing = definePrompt({
  name: 'country-briefing',
  title: 'Country briefing',
  description: "One brief from a country's risk score, its news and its economy.",
  input: { iso2: CountryArgument() },
  suggestions: { iso2: countrySuggestions() },
  task: 'Write one brief on this country: its risk score and what drives it, what is happening there, and its economy. Keep the citations.',
  steps: ({ iso2 }) => [
    {
      tool: getCountryRisk,
      arguments: { country_code: iso2 },
      jmespath:
        '{cii: cii.combinedScore, trend: cii.trend, components: cii.components, advisoryLevel: advisoryLevel, sanctionsActive: sanctionsActive, sanctionsCount: sanctionsCount, upstreamUnavailable: upstreamUnavailable, caveat: caveat}',
    },
    {
      tool: getCountryBrief,
      arguments: { country_code: iso2 },
      jmespath: '{countryCode: countryCode, brief: brief, sources: sources[].{title: title, url: url}}',
    },
    {
      tool: getCountryMacro,
      arguments: { countries: [iso2] },
      jmespath: '{macro: data.macro.countries, growth: data.growth.countries, labor: data.labor.countries}',
    },
  ],
});

const energyShockWatch = definePrompt({
  name: 'energy-shock-watch',
  title: 'Energy shock watch',
  description: 'The energy disruptions, fuel shortages and crisis measures that are in force.',
  ...ANY_COUNTRY,
  task: 'Say which energy disruptions, fuel shortages and crisis measures are in force, the most severe first. Say which are only read from headlines.',
  steps: ({ country }) => [
    {
      tool: getEnergyIntelligence,
      arguments: { country },
      jmespath:
        '{disruptions: data.disruptions.events, fuel_shortages: data."fuel-shortages".shortages, crisis_policies: data."crisis-policies".policies}',
    },
  ],
});

const MOVES = 'quotes[*].{symbol: symbol, changePercent: change}';

const marketOpenPrep = definePrompt({
  name: 'market-open-prep',
  title: 'Before the open',
  description: 'The biggest movers among shares, commodities and coins.',
  input: {},
  task: 'Name the biggest movers, up and down, in each class of asset.',
  steps: () => [
    {
      tool: getMarketData,
      arguments: { asset_class: ['equity', 'commodity', 'crypto'] },
      jmespath: `{equity: data."stocks-bootstrap".${MOVES}, commodity: data."commodities-bootstrap".${MOVES}, crypto: data.crypto.${MOVES}}`,
    },
  ],
});

const conflictPulse = definePrompt({
  name: 'conflict-pulse',
  title: 'Conflict pulse',
  description: 'Deadly conflict events beside the stories that are marked as alerts.',
  ...ANY_COUNTRY,
  task: 'Relate the deadly conflict events to the alert stories. The events are verified and so are weeks old: give their dates.',
  steps: ({ country }) => [
    { tool: getConflictEvents, arguments: { country, min_fatalities: 1 }, jmespath: 'data."ucdp-events".events' },
    { tool: getNewsIntelligence, arguments: { country, alerts_only: true }, jmespath: 'data.insights.topStories' },
  ],
});

const routeRiskCheck = definePrompt({
  name: 'route-risk-check',
  title: 'Route risk check',
  description: 'Traffic, its weekly change, risk and incidents at a strait or canal.',
  input: { chokepoint: chokepointArgument },
  suggestions: { chokepoint: () => chokepoints.data.map(({ id, name }) => ({ value: id, label: name })) },
  task: 'Report the traffic, its change in a week, the risk and the incidents at this chokepoint. If dataAvailable is false, say that traffic is unknown.',
  steps: ({ chokepoint }) => [
    { tool: getChokepointStatus, arguments: { chokepoint }, jmespath: 'data."transit-summaries".summaries' },
  ],
});

const freshnessAudit = definePrompt({
  name: 'freshness-audit',
  title: 'Freshness audit',
  description: 'How fresh the market, energy and chokepoint data are.',
  input: {},
  task: 'Give one verdict for each tool: fresh or stale, and as of when.',
  steps: () =>
    [getMarketData, getEnergyIntelligence, getChokepointStatus].map((tool) => ({
      tool,
      arguments: { summary: true },
      jmespath: '{cached_at: cached_at, stale: stale}',
    })),
});

export const prompts: readonly Prompt[] = [
  countryBriefing,
  energyShockWatch,
  marketOpenPrep,
  conflictPulse,
  routeRiskCheck,
  freshnessAudit,
];
