import type { Catalogue } from '../../core/catalogue.ts';
import type { ListReader } from '../../core/dataset/operator-list.ts';
import type { Suggestions } from '../../core/operation/suggestions.ts';
import { isObject } from '../../lib/collections.ts';
import { fold, quote } from '../../lib/text/text.ts';
import { invalidParams } from './errors.ts';
import type { RpcRequest } from './message.ts';
import { promptNamed } from './prompts.ts';
import type { Result } from './result.ts';

/** The protocol's limit. */
const MOST_VALUES = 100;

function suggestionsFor(catalogue: Catalogue, ref: Record<string, unknown>, name: string): Suggestions | undefined {
  if (ref.type === 'ref/prompt') {
    const { suggestions = {} } = promptNamed(catalogue, ref.name);
    return Object.hasOwn(suggestions, name) ? suggestions[name] : undefined;
  }
  const template =
    catalogue.templates.find(({ uriTemplate }) => uriTemplate === ref.uri) ??
    invalidParams(`There is no resource template ${quote(ref.uri)}.`);
  return template.uriTemplate.includes(`{${name}}`) ? template.suggestions : undefined;
}

/** The value itself first, then labels and values that begin with what was typed, then those that contain it. */
export function complete(catalogue: Catalogue, list: ListReader, { ref, argument }: RpcRequest['params']): Result {
  if (!isObject(ref) || !isObject(argument) || typeof argument.name !== 'string' || typeof argument.value !== 'string')
    return invalidParams('Give "ref", and an "argument" with a name and a value.');
  const typed = fold(argument.value.trim());
  const ranked = (suggestionsFor(catalogue, ref, argument.name)?.(list) ?? []).flatMap(({ value, label = '' }) => {
    const spellings = [fold(value), fold(label)];
    const rank = [
      spellings[0] === typed,
      spellings.some((spelling) => spelling.startsWith(typed)),
      spellings.some((spelling) => spelling.includes(typed)),
    ].indexOf(true);
    return rank < 0 ? [] : [{ value, rank }];
  });
  const values = ranked.toSorted((a, b) => a.rank - b.rank).map(({ value }) => value);
  return {
    completion: { values: values.slice(0, MOST_VALUES), total: values.length, hasMore: values.length > MOST_VALUES },
  };
}
