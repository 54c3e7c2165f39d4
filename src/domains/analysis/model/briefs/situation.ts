import type { DataOf, Readings } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import type { LedgerRecord } from '../../../../core/dataset/record.ts';
import { distinct, distinctBy } from '../../../../lib/collections.ts';
import { countriesIn } from '../../../../lib/headlines/countries.ts';
import { counted } from '../../../../lib/text/text.ts';
import { chokepointStatus, chokepoints } from '../../../maritime/index.ts';
import { commodityQuotes, predictionMarkets } from '../../../markets/index.ts';
import { isCorroborated, type RankedStory, rankedStories } from '../../../news/index.ts';
import { crossSourceSignals, type Signal } from '../../datasets/cross-source-signals.ts';
import { type Forecast, forecasts, openAt } from '../../datasets/forecasts.ts';
import { countryRisk } from '../../datasets/risk/country-risk.ts';
import { capitalised, percent } from '../wording.ts';
import { riskFacts } from './country-outline.ts';
import { asScored, coverageFact, coverageSection, newsWarning } from './coverage.ts';
import { datedBy, type Fact, quoted } from './fact.ts';
import type { Outline } from './narrate.ts';
import { relevanceBy, type Subject, subjectOf } from './relevance.ts';
import { chokepointFact, forecastFact, quoteFacts, recordFact, signalFact, storyFact } from './world-facts.ts';
import { signalsIn, uncheckedIn } from './world-outline.ts';

const MOST = { stories: 5, signals: 4, countries: 3, markets: 2, forecasts: 2, records: 3 };

const PRICES = [
  ['BZ=F', /\b(oil|crude|brent|opec|tankers?)\b/i],
  ['GC=F', /\bgold\b/i],
] as const;

export const SITUATION = {
  stories: rankedStories,
  signals: crossSourceSignals,
  risk: countryRisk,
  passages: chokepointStatus,
  commodities: commodityQuotes,
  markets: predictionMarkets,
  forecasts,
};

const relevantStories = relevanceBy<RankedStory>(({ members, countries }) => [members[0].title, countries]);
const relevantSignals = relevanceBy<Signal>(({ summary, countries }) => [summary, countries]);
const relevantForecasts = relevanceBy<Forecast>(({ question }) => [question.title, question.countries]);
const relevantMarkets = relevanceBy<DataOf<typeof predictionMarkets>[number]>(({ title }) => [
  title,
  countriesIn(title),
]);

function passageFacts({ passages }: Readings<typeof SITUATION>, subject: Subject): Fact[] {
  if (!passages.ok) return [];
  return passages.data
    .filter(({ chokepoint }) => subject.passages.includes(chokepoint))
    .flatMap((passage) => {
      const status = chokepointFact(passage, datedBy(passages));
      const { name, baselineMbd } = passage.chokepoint;
      if (!baselineMbd) return status;
      const text = `The ${name} carried ${baselineMbd} million barrels of oil a day in 2023`;
      const at = Date.parse(chokepoints.compiledOn);
      return [status, { kind: 'record', text, title: `${name}: oil flow`, source: 'US EIA', at, isStale: false }];
    });
}

function marketFacts({ markets }: Readings<typeof SITUATION>, subject: Subject): Fact[] {
  if (!markets.ok) return [];
  return relevantMarkets(markets.data, subject, MOST.markets).map(({ title, probability, source, url }) => {
    const text = `Traders on ${capitalised(source)} put ${quoted(title)} at ${percent(probability)}`;
    return { kind: 'market', text, title, source, url, ...datedBy(markets) };
  });
}

export interface Situation {
  readonly outline: Outline;
  readonly confidence: 'none' | 'low' | 'medium' | 'high';
  readonly confidenceBasis: string;
}

/** Gathers what bears on a question. `precedents` are the ledger's best matches for it. */
export function situationOf(
  question: string,
  readings: Readings<typeof SITUATION>,
  precedents: readonly LedgerRecord[],
  now: number,
): Situation {
  const { stories, risk, commodities } = readings;
  const subject = subjectOf(question);
  const told = relevantStories(rowsOf(stories), subject, MOST.stories);
  const signals = relevantSignals(signalsIn(readings), subject, MOST.signals);
  const measured = [
    ...passageFacts(readings, subject),
    ...signals.map(signalFact),
    ...subject.countries.slice(0, MOST.countries).flatMap((country) => riskFacts(risk, country)),
  ];
  const prices = PRICES.flatMap(([symbol, words]) =>
    words.test(question) ? quoteFacts(commodities, [symbol], now) : [],
  );
  const open = distinctBy(openAt(rowsOf(readings.forecasts), now), ({ question: asked }) => asked.subject);
  const expected = relevantForecasts(open, subject, MOST.forecasts);
  const said = [
    ...told.flatMap(({ members }) => members.map(({ title }) => title)),
    ...signals.map(({ summary }) => summary),
  ];
  const records = distinctBy(precedents, ({ title }) => title).filter(
    ({ title }) => !said.some((text) => text.includes(title)),
  );
  const body = [
    { heading: 'Reported', facts: told.map((story) => storyFact(story, stories.state === 'stale')) },
    { heading: 'Measured', facts: [...measured, ...prices] },
    { heading: 'On record', facts: records.slice(0, MOST.records).map(recordFact) },
    { heading: 'Expected', facts: [...expected.map(forecastFact), ...marketFacts(readings, subject)] },
  ];

  const isEmpty = body.every(({ facts }) => facts.length === 0);
  const nothing = coverageFact(
    'Nothing that this server holds bears on the question, which is no evidence either way',
    now,
  );
  const hasNews = stories.ok && stories.state !== 'stale';
  const corroborated = hasNews ? told.filter(isCorroborated).length : 0;
  const instruments = distinct(
    measured.flatMap(({ kind, isStale, source }) => (kind === 'measurement' && !isStale ? source : [])),
  );
  const strength = Number(corroborated > 0) + Number(instruments.length > 1);
  const inputs = {
    news: stories,
    'warning signs': readings.signals,
    'country risk': asScored(risk),
    shipping: readings.passages,
    commodities,
    'prediction markets': readings.markets,
    forecasts: readings.forecasts,
  };
  return {
    outline: {
      opening: isEmpty ? { facts: [nothing] } : newsWarning(stories, now),
      body,
      closing: coverageSection(inputs, now, uncheckedIn(readings)),
    },
    confidence: isEmpty ? 'none' : ((['low', 'medium', 'high'] as const)[strength] ?? 'low'),
    confidenceBasis: `${counted(corroborated, 'corroborated story', 'corroborated stories')} and ${counted(instruments.length, 'kind')} of current measurement bear on the subject. That rates the evidence, not any outcome.`,
  };
}
