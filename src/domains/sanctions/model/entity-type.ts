import { Type } from '@sinclair/typebox';
import { normalised } from '../../../core/operation/argument-types.ts';
import { didYouMean, quote } from '../../../lib/text/text.ts';
import { ENTITY_TYPES } from './entry.ts';

const TYPE_SYNONYMS = new Map([
  ['person', 'individual'],
  ['ship', 'vessel'],
  ['company', 'entity'],
  ['organisation', 'entity'],
  ['organization', 'entity'],
]);

/** Clients of the hosted service may send part of a type's name, or its constant in `pressure.entries`. */
export const EntityTypeArgument = normalised(Type.String({ description: `${ENTITY_TYPES.join(', ')}.` }), (text) => {
  const wanted = text.toLowerCase().replace('sanctions_entity_type_', '');
  const [type = TYPE_SYNONYMS.get(wanted), another] = ENTITY_TYPES.filter((known) => known.includes(wanted));
  if (type && !another) return { value: type };
  return {
    problem: `Expected one of ${ENTITY_TYPES.join(', ')}, not ${quote(text)}.${didYouMean(text, ENTITY_TYPES)}`,
  };
});
