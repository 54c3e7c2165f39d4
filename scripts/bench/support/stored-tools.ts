import { catalogue } from '../../../src/app/catalogue.ts';

/** The tools that answer from stored data alone, each with its default arguments or, where it needs some, its example. */
export const STORED_TOOLS = [...catalogue.tools.values()]
  .filter(({ input, reads }) => 'as_of' in input.properties && reads.every(({ kind }) => kind !== 'lookup'))
  .map(({ name, example = {} }) => ({ name, args: example }));
