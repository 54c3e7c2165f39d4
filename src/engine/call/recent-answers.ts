import { SECOND } from '../../lib/time/time.ts';
import type { Located, Reader } from '../../store/snapshots/reader.ts';
import type { Answer } from './answer.ts';

/** Short, because an answer may also count time itself: an age, or what is upcoming. */
const KEEP_FOR = SECOND;
const MOST_ANSWERS = 64;
const MOST_CHARACTERS = 4_000_000;

interface Kept {
  readonly args: Record<string, unknown>;
  readonly answer: Answer;
  /** The sources behind it, and how each stood. */
  readonly sources: readonly Located[];
  /** Whether they will all stand so until the end of the period. Found out when it is first asked for again. */
  holds?: boolean;
  repeated?: Answer;
}

/** The answers of the present second that would be the same for any caller. None outlives a write or a change of state. */
export class RecentAnswers {
  private readonly kept = new Map<string, Kept>();
  private characters = 0;
  private period = { start: 0, revision: -1 };
  private arrivals = 0;
  private look = { arrivals: 0, revision: -1 };

  constructor(private readonly reader: Reader) {}

  /** A call takes its number as it arrives. Those that wait together then share one look at the store. */
  nextNumber(): number {
    return ++this.arrivals;
  }

  /** The checked arguments of a question that was answered lately. */
  argumentsOf(question: string): Record<string, unknown> | undefined {
    return this.kept.get(question)?.args;
  }

  find(question: string, now: number, callNumber: number): Answer | undefined {
    if (callNumber > this.look.arrivals) this.look = { arrivals: this.arrivals, revision: this.reader.refresh() };
    const { start, revision } = this.period;
    if (this.look.revision !== revision || now < start || now >= start + KEEP_FOR) this.startPeriod(now);
    const kept = this.kept.get(question);
    if (!kept) return undefined;
    kept.holds ??= kept.sources.every(
      ({ dataset, status }) => this.reader.locate(dataset, { now: start + KEEP_FOR }).status.state === status.state,
    );
    if (!kept.holds) return undefined;
    kept.repeated ??= { ...kept.answer, isRepeated: true };
    return kept.repeated;
  }

  /** Gives the means to keep an answer that is begun now. It is dropped if the period has ended meanwhile. */
  keeper(question: string): (kept: Kept) => void {
    const { period } = this;
    return (kept) => {
      if (this.period !== period || this.kept.size >= MOST_ANSWERS || this.characters >= MOST_CHARACTERS) return;
      this.characters += question.length + kept.answer.json.length;
      this.kept.set(question, kept);
    };
  }

  private startPeriod(start: number): void {
    this.period = { start, revision: this.look.revision };
    this.kept.clear();
    this.characters = 0;
  }
}
