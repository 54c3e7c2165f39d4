import { Type } from '@sinclair/typebox';
import { formatCount, optionalText } from '../../../lib/text/text.ts';
import type { Authorship } from './briefs/narrate.ts';

export const LONGEST = { query: 500, context: 2000, framework: 2000 } as const;
type Texts = Partial<Record<keyof typeof LONGEST, string>>;

export const Framework = Type.Optional(
  Type.String({ description: 'An analytical angle, such as PMESII. Only a language model can apply it.' }),
);

export const Note = Type.Optional(Type.String({ description: 'What was asked for and not done.' }));

/** Clients of the hosted service send longer texts and expect them cut, so they are, and `noteOn` says so. */
export function shortened(name: keyof typeof LONGEST, text: string | undefined): string | undefined {
  return optionalText(text, LONGEST[name]);
}

export function noteOn(texts: Texts, { method }: Authorship): string | undefined {
  const cuts = Object.entries(LONGEST)
    .filter(([name, most]) => (texts[name as keyof Texts]?.length ?? 0) > most)
    .map(([name, most]) => `The ${name} was cut to ${formatCount(most)} characters.`);
  const unused = texts.framework && method === 'rules' ? ['The framework was not applied: rules cannot do that.'] : [];
  return [...cuts, ...unused].join(' ') || undefined;
}
