import { type TString, Type } from '@sinclair/typebox';
import { containing, didYouMean, quote } from '../../lib/text/text.ts';
import { normalised } from './argument-types.ts';

/**
 * Any part of one of the values `prefix + word`, to be matched with `containing`.
 * A text that is part of none is refused, because its empty answer would read as calm.
 */
export function FragmentArgument(prefix: string, words: readonly string[]): TString {
  const spelled = words.map((word) => word.toLowerCase());
  const description = `${spelled.join(', ')}.`;
  return normalised(Type.String({ description }), (text) => {
    const fragment = text.trim().replace(/[\s-]+/g, '_');
    if (words.map((word) => prefix + word).some(containing(fragment))) return { value: fragment };
    return { problem: `${quote(text)} is not one of ${description}${didYouMean(text, spelled)}` };
  });
}
