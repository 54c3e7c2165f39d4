import { HOUR } from '../../lib/time/time.ts';
/** Gives the time in epoch ms. It is handed in, because the demo and the tests run at a fixed instant. */
export type Clock = () => number;

/** Other machines' clocks differ from ours, and a fetch is dated from its start. */
export const CLOCK_TOLERANCE = HOUR;
