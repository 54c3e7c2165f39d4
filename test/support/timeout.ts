import { setDefaultTimeout } from 'bun:test';
import { FUZZ_EFFORT } from './fuzz-runs.ts';

/** For every test and hook. It only ends one that hangs, so it is ample for a busy machine. */
const TIMEOUT_MS = 120_000 * FUZZ_EFFORT;

setDefaultTimeout(TIMEOUT_MS);
// Bun forgets the default after each file, and bunfig.toml has no setting for it: github.com/oven-sh/bun/issues/43787
Bun.plugin({
  name: 'default timeout',
  setup: (build) => void build.onResolve({ filter: /\.test\.tsx?$/ }, () => void setDefaultTimeout(TIMEOUT_MS)),
});
