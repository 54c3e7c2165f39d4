import type { Term } from './comparison.ts';
import type { Spelling } from './spelling.ts';
import { GENERIC_WORDS } from './vocabulary.ts';

const PARTICLE_WEIGHT = 0.05;
const LEAST_WEIGHT = 0.25;
const GENERIC_WEIGHT = 0.35;
const INITIAL_WEIGHT = 0.3;
/** A short list says little about which words are common. */
const FEWEST_OWNERS = 1000;

/** Words weigh by how rare they are in one list. */
export class WordWeights {
  private readonly ownersBySound = new Map<string, number>();
  private owners = 0;

  /** An owner counts once for each word, however many of its names have it. */
  addOwner(sounds: ReadonlySet<string>): void {
    for (const sound of sounds) this.ownersBySound.set(sound, (this.ownersBySound.get(sound) ?? 0) + 1);
    this.owners++;
  }

  termOf({ text, isVowelless, sound, skeleton, letters }: Spelling, role: Term['role']): Term {
    return { text, isVowelless, sound, skeleton, letters, role, weight: this.weightOf(text, sound, role) };
  }

  private weightOf(text: string, sound: string, role: Term['role']): number {
    if (role !== 'word') return role === 'particle' ? PARTICLE_WEIGHT : 0;
    if (text.length === 1 && text >= 'a') return INITIAL_WEIGHT;
    const rarity = 1 - Math.log(this.ownersBySound.get(sound) ?? 1) / Math.log(Math.max(FEWEST_OWNERS, this.owners));
    return Math.max(LEAST_WEIGHT, Math.min(rarity, GENERIC_WORDS.has(text) ? GENERIC_WEIGHT : 1));
  }
}
