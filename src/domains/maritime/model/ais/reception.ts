import { MINUTE } from '../../../../lib/time/time.ts';
import type { Spell } from './picture.ts';

/** Even a ship at anchor reports every three minutes, so a place that is silent for longer has lost its receiver. */
const LONGEST_PAUSE = 10 * MINUTE;

/** When ships were heard in each place. */
export class Reception {
  constructor(private readonly spells = new Map<string, Spell[]>()) {}

  note(place: string, at: number): void {
    const spells = this.spells.get(place) ?? [];
    const last = spells.at(-1);
    if (last && at - last.to <= LONGEST_PAUSE) last.to = Math.max(last.to, at);
    else this.spells.set(place, [...spells, { from: at, to: at }]);
  }

  wasUnbroken(place: string, from: number, to: number): boolean {
    const last = this.spells.get(place)?.at(-1);
    return last !== undefined && last.from <= from && to - last.to <= LONGEST_PAUSE;
  }

  /** Forgets what came before `time`, and gives the rest. */
  keepSince(time: number): ReadonlyMap<string, readonly Spell[]> {
    for (const [place, spells] of this.spells) {
      const kept = spells.filter(({ to }) => to >= time).map(({ from, to }) => ({ from: Math.max(from, time), to }));
      if (kept.length > 0) this.spells.set(place, kept);
      else this.spells.delete(place);
    }
    return this.spells;
  }
}
