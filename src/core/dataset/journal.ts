import type { LanguageModel } from '../ports/language-model.ts';
import type { Derived, Inputs, Readings } from './dataset.ts';
import type { Stored } from './stored.ts';

export interface JournalContext<T> {
  readonly now: number;
  readonly previous: T;
}

/** How the next version is made. One that equals the last is not stored. */
export interface Journal<T, I extends Inputs = Inputs> extends Stored {
  /** What it holds before anything is written. */
  readonly blank: T;
  /** Runs after each accepted run of a source behind it, as of that fetch. */
  advance?(inputs: Readings<I>, context: JournalContext<T>): T;
  /** Runs in the background, while a language model is configured. */
  compose?(inputs: Readings<I>, context: JournalContext<T> & { readonly model: LanguageModel }): Promise<T>;
}

/**
 * A derived dataset for what could not be worked out again later, such as a forecast. Its versions are stored like a
 * source's, so they have a past and travel in bundles. Its state is that of its inputs.
 */
export function defineJournal<I extends Inputs, T>({
  inputs,
  ...journal
}: { readonly inputs: I } & Journal<T, I>): Derived<T> {
  return { kind: 'derived', id: journal.id, inputs, journal, derive: () => journal.blank };
}

/** Reads each of a set of inputs. */
export function readEach<I extends Inputs>(inputs: I, read: (dataset: I[keyof I]) => unknown): Readings<I> {
  const entries = Object.entries(inputs).map(([name, dataset]) => [name, read(dataset as I[keyof I])]);
  return Object.fromEntries(entries);
}
