import type { Point } from '../../lib/geo/geo.ts';
import { parseNumber } from '../../lib/numbers.ts';
import { cleanText, quote } from '../../lib/text/text.ts';
import { UsageError } from '../errors.ts';
import type { OperatorList } from './operator-list.ts';

export interface Place extends Point {
  readonly name: string;
}

type Positions = Readonly<Record<string, readonly [latitude: number, longitude: number]>>;

interface PlaceListDeclaration extends Pick<OperatorList, 'name' | 'description' | 'maxItems'> {
  readonly defaults: Positions;
  /** The defaults that the demo has replies for. */
  readonly demoNames: readonly string[];
}

/** An operator's list of named points. */
export function placeList({ defaults, demoNames, ...list }: PlaceListDeclaration): OperatorList<Place> {
  const places = Object.entries(defaults).map(([name, [latitude, longitude]]) => ({ name, latitude, longitude }));
  return {
    ...list,
    defaults: places,
    demoDefaults: places.filter(({ name }) => demoNames.includes(name)),
    usage: 'NAME LATITUDE LONGITUDE',
    idOf: ({ name }) => name,
    fromWords(words) {
      const name = cleanText(words.slice(0, -2).join(' '), 80);
      const [latitude = Number.NaN, longitude = Number.NaN] = words
        .slice(-2)
        .map((word) => parseNumber(word.replace(/,$/, '').replace(',', '.')));
      if (name && Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180) return { name, latitude, longitude };
      throw new UsageError(
        `${quote(words.join(' '))} is not a place. Give a name, a latitude and a longitude, such as Lima -12.05 -77.04.`,
      );
    },
  };
}
