import { defineDerived, soleInput } from '../../../core/dataset/dataset.ts';
import type { DisplacementSummary } from '../model/displacement.ts';
import { unhcrPopulation } from './unhcr-population.ts';

/** The latest year. Its `countries` have ISO-2 codes too. */
export const displacement = defineDerived({
  id: 'displacement',
  inputs: { years: unhcrPopulation },
  // The source's schema demands at least one year.
  derive: ({ years }) => soleInput(years).data[0] as DisplacementSummary,
});
