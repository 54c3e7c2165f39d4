import { type Static, Type } from '@sinclair/typebox';
import type { Parsed } from '../../../core/dataset/parsed.ts';
import { percentChange } from '../../../lib/numbers.ts';
import { sentences } from '../../../lib/text/text.ts';
import {
  type Close,
  checkCloses,
  doubtAbout,
  type Instrument,
  isSameLevel,
  isSuspect,
  unitFactor,
} from './price-checks.ts';

export const Doubts = Type.Object({
  caution: Type.Optional(Type.String({ description: 'What was corrected or withheld, and why.' })),
  unconfirmed: Type.Optional(Type.Boolean({ description: 'The price itself may be in the wrong unit.' })),
});
export type Doubts = Static<typeof Doubts>;

interface CheckedChange extends Doubts {
  readonly changePct: number | undefined;
}

/** For a change whose earlier price is not at hand. */
export function checkChange(changePct: number | undefined, instrument: Instrument): CheckedChange {
  if (changePct === undefined) return { changePct };
  const ratio = 1 + changePct / 100;
  if (!isSuspect(ratio, instrument)) return { changePct };
  return {
    changePct: undefined,
    caution: `Withheld a change of ${changePct}%. ${doubtAbout(instrument)}.`,
    // Rounded to two decimals, a fall to a thousandth or less has no exact ratio.
    unconfirmed: !instrument.isShare || ratio < 0.001 || unitFactor(1, ratio) !== undefined || undefined,
  };
}

/** `given` ends with the quote. `changePct` is the provider's, which may rest on a close that `given` lacks. */
export function checkQuote(
  given: readonly Close[],
  changePct: number | undefined,
  instrument: Instrument = {},
): CheckedChange & { closes: Close[] } {
  const checked = checkCloses(given, instrument);
  const [last, before] = given.slice(-2).reverse();
  if (changePct === undefined || !last) return { ...checked, changePct };
  const corrected = checked.closes.find(({ date }) => date === before?.date);
  const onCloses = percentChange(before?.value, last.value);
  const isOnCloses = onCloses !== undefined && Math.abs((100 + changePct) / (100 + onCloses) - 1) < 0.02;
  if (before && (changePct === onCloses || isOnCloses)) {
    const isUntouched = corrected?.value === before.value;
    return { ...checked, changePct: isUntouched ? changePct : percentChange(corrected?.value, last.value) };
  }
  const isSplitDay = instrument.splits?.some(({ date }) => date === last.date);
  const own: CheckedChange =
    isSplitDay && !isSameLevel(100, 100 + changePct)
      ? { changePct: undefined, caution: `Withheld a change of ${changePct}% on the day of a split.` }
      : checkChange(changePct, instrument);
  return {
    closes: checked.closes,
    changePct: own.changePct,
    caution: sentences(checked.caution, own.caution),
    // Closes that agree with the price put the fault in the other figure.
    unconfirmed: checked.unconfirmed ?? (checked.closes.length > 1 ? undefined : own.unconfirmed),
  };
}

const NAMED = 5;

/** For a source's status. A quote in doubt makes it partial, and one that is corrected is only named. */
export function reportDoubts(
  quotes: Readonly<Record<string, Doubts & { readonly changePct?: number }>>,
  missing: string | undefined,
): Pick<Parsed<unknown>, 'missing' | 'note'> {
  const named = (isWithheld: boolean, heading: string): string | undefined => {
    const symbols = Object.entries(quotes).flatMap(([symbol, { caution, unconfirmed, changePct }]) =>
      caution && (unconfirmed === true || changePct === undefined) === isWithheld ? [symbol] : [],
    );
    const more = symbols.length > NAMED ? ` and ${symbols.length - NAMED} more` : '';
    return symbols.length > 0 ? `${heading}: ${symbols.slice(0, NAMED).join(', ')}${more}.` : undefined;
  };
  return {
    missing: sentences(missing, named(true, 'A large move or a price is in doubt')),
    note: named(false, 'Prices were corrected or left out'),
  };
}
