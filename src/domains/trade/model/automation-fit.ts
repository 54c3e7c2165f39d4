import { type Static, Type } from '@sinclair/typebox';
import { Choice } from '../../../core/schema.ts';
import { sum } from '../../../lib/collections.ts';
import type { Tender } from '../datasets/tenders/tender-source.ts';

export const AutomationFit = Type.Object({
  score: Type.Number({ description: 'Keyword relevance to software work, 0 to 100. Not eligibility to bid.' }),
  level: Choice(['none', 'low', 'medium', 'high']),
  classificationVersion: Type.String(),
  matchReasons: Type.Array(Type.String()),
});
export type AutomationFit = Static<typeof AutomationFit>;

const TOPICS: readonly (readonly [reason: string, points: number, words: RegExp])[] = [
  ['artificial intelligence', 40, /\b(artificial intelligence|machine learning|language models?|chatbots?)\b/i],
  ['automation', 30, /\b(automation|automated|workflows?)\b/i],
  ['software', 30, /\b(software|saas|web applications?|information systems?|IT services)\b/i],
  ['data', 20, /\b(data (analy\w+|platform|management|entry|processing|migration)|databases?|analytics)\b/i],
  ['cloud', 20, /\b(cloud|cyber ?security)\b/i],
  ['documents', 20, /\b(translation|transcription|digiti[sz]ation|document management)\b/i],
];

export function automationFit({ title, description = '', sectors }: Tender): AutomationFit {
  const text = [title, description, ...sectors].join('\n');
  const matches = TOPICS.filter(([, , words]) => words.test(text));
  const score = Math.min(100, sum(matches.map(([, points]) => points)));
  return {
    score,
    level: score >= 60 ? 'high' : score >= 30 ? 'medium' : score > 0 ? 'low' : 'none',
    classificationVersion: 'keywords-1',
    matchReasons: matches.map(([reason]) => reason),
  };
}
