import { Type } from '@sinclair/typebox';
import { FENCE_RULE, fenced, type LanguageModel, NO_MODEL } from '../../../core/ports/language-model.ts';
import { Choice } from '../../../core/schema.ts';
import { CATEGORIES } from '../../../lib/headlines/category-terms.ts';
import type { Classification } from '../../../lib/headlines/classify.ts';
import { LEVELS } from '../../../lib/headlines/level.ts';
import { DAY } from '../../../lib/time/time.ts';

/** A model's own confidence means little, so it is rated by whether the rules find the same category. */
const CONFIDENCE = { agreed: 0.9, alone: 0.6 };

const INSTRUCTIONS = [
  'Classify the headline. Answer with two words and nothing else: a category, then a level.',
  `Categories: ${CATEGORIES.join(', ')}.`,
  'Levels: critical (matters across borders: a strike on another state, ten or more killed in war or terror, a coup,',
  'a ceasefire made or broken, a nuclear event, a pandemic, a closed strait); high (fighting, attacks, sanctions, a',
  'large disaster); medium (protests, exercises, new policy, economic effects); low (meetings, aid, elections, talks);',
  'info (opinion, history, local or lifestyle news).',
  FENCE_RULE,
].join(' ');

export const methodFields = {
  method: Choice(['rules', 'model']),
  model: Type.Optional(Type.String()),
  fallbackReason: Type.Optional(Type.String({ description: 'Why no model decided.' })),
};

export interface Verdict {
  readonly classification: Classification;
  readonly method: 'rules' | 'model';
  readonly model?: string;
  readonly fallbackReason?: string;
}

/** The model's category and level if it gives exactly one of each from our lists, and else those of the rules. */
export async function secondOpinion(
  model: LanguageModel | undefined,
  text: string,
  byRules: Classification,
): Promise<Verdict> {
  const fallBack = (fallbackReason: string): Verdict => ({ classification: byRules, method: 'rules', fallbackReason });
  if (!model) return fallBack(NO_MODEL);
  const material = fenced('headline', [text]);
  const reply = await model.ask({ instructions: INSTRUCTIONS, material, maxTokens: 200, cacheMs: DAY });
  if (!reply.ok) return fallBack(reply.reason);

  const words = reply.text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const [first, second, more] = words.filter((word) => !['json', 'category', 'level'].includes(word));
  const [category, level] = [CATEGORIES.find((one) => one === first), LEVELS.find((one) => one === second)];
  if (!category || !level || more) return fallBack("The model's reply was rejected: it is not a category and a level.");
  const agrees = category === byRules.category;
  const confidence = agrees ? CONFIDENCE.agreed : CONFIDENCE.alone;
  const classification = { ...byRules, category, level, confidence, cues: agrees ? byRules.cues : [] };
  return { classification, method: 'model', model: model.name };
}
