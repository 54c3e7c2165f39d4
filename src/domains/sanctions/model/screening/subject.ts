import { type Static, Type } from '@sinclair/typebox';
import { CountryArgument, type Normalised, normalised } from '../../../../core/operation/argument-types.ts';
import { readBirthDate } from '../../../../lib/names/birth-dates.ts';
import { imoNumbersIn, isHullNumber } from '../../../../lib/names/identifiers.ts';
import { MOST_WORDS } from '../../../../lib/names/name-index.ts';
import { wordsOfName } from '../../../../lib/names/words.ts';
import { quote } from '../../../../lib/text/text.ts';
import { EntityTypeArgument } from '../entity-type.ts';

export const MAX_NAME_LENGTH = 300;
export const MAX_IDENTIFIER_LENGTH = 100;

export function normaliseBirthDate(text: string): Normalised<string> {
  if (readBirthDate(text)) return { value: text };
  return { problem: `${quote(text)} is not a date that reads only one way. Write 1971-03-04, 1971-03 or 1971.` };
}

export const Subject = Type.Object({
  name: Type.String({ maxLength: MAX_NAME_LENGTH }),
  type: Type.Optional(EntityTypeArgument),
  country: Type.Optional(CountryArgument()),
  birth_date: Type.Optional(
    normalised(Type.String({ maxLength: 40, description: 'ISO date or year.' }), normaliseBirthDate),
  ),
  identifier: Type.Optional(
    Type.String({ maxLength: MAX_IDENTIFIER_LENGTH, description: 'IMO, passport or registration number.' }),
  ),
});
export type Subject = Static<typeof Subject>;

/** Letters lost on saving, Cyrillic or Arabic read as a Western code page, and UTF-8 read as one. */
const GARBLED =
  /\ufffd|\?\?|\p{L}\?\p{L}|[À-ÿ]{5}|(?:^| )[À-ÿ]{3,}(?: |$)|[ÂÃÄÅÐÑØÙ][\u0080-¿ŒœŠšŸŽžƒˆ˜–—‚„†‡•…‰‹›€™]/u;

/** Why a name's lack of matches would prove nothing. */
export function flawOfName(name: string): string | undefined {
  if (GARBLED.test(name)) return 'Its letters were garbled by an encoding. Save or send it as UTF-8.';
  const words = wordsOfName(name);
  if (words.length > MOST_WORDS) return `It has more than ${MOST_WORDS} words. Give one name at a time.`;
  const isName = words.some(({ text }) => text >= 'a') || imoNumbersIn(name).some(({ digits }) => isHullNumber(digits));
  return isName ? undefined : 'It has no letter, and is no IMO number.';
}
