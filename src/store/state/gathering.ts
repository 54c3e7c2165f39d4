import { nextTurn } from '../../lib/time/pacing.ts';

/** The longest wait, in turns of the event loop. */
const MOST_TURNS = 3;

/** Holds requests until a turn brings no new one. Those that then go on together share their reads and their commit. */
export class Gathering {
  private arrivals = 0;
  private gathered: Promise<void> | undefined;

  /** `whenGathered` runs once for each group, after its last arrival. */
  constructor(private readonly whenGathered?: () => void) {}

  join(): Promise<void> {
    this.arrivals++;
    this.gathered ??= this.gather();
    return this.gathered;
  }

  private async gather(): Promise<void> {
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const before = this.arrivals;
      await nextTurn();
      if (this.arrivals === before) break;
    }
    this.gathered = undefined;
    this.whenGathered?.();
  }
}
