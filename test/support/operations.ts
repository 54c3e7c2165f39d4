import { catalogue } from '../../src/app/catalogue.ts';
import type { Operation } from '../../src/core/operation/operation.ts';

const tools = [...catalogue.tools.values()];
/** A tool's route shares its `run`. */
const writing = new Set(tools.filter(({ annotations }) => annotations?.readOnlyHint === false).map(({ run }) => run));

/** The tools and routes that answer from data and change nothing, so that they can be called again and again. */
export const readers: readonly Operation[] = [...tools, ...catalogue.routes].filter(
  ({ reads, run }) => reads.length > 0 && !writing.has(run),
);
