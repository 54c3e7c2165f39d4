import { isAccepted, type Outcome } from '../engine/collect/publish.ts';
import { distinct } from '../lib/collections.ts';
import { counted } from '../lib/text/text.ts';

/** The command failed, and has already said why. */
export class ReportedFailure extends Error {}

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

export function printResult(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printNotice(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printList(rows: readonly object[], json: boolean | undefined, whenEmpty: string, nullAs = '-'): void {
  if (json) printResult(JSON.stringify(rows));
  else if (rows.length === 0) printNotice(whenEmpty);
  else {
    const columns = distinct(rows.flatMap(Object.keys));
    printTable([columns, ...rows.map((row) => columns.map((column) => String(Reflect.get(row, column) ?? nullAs)))]);
  }
}

function printTable(lines: readonly string[][]): void {
  const widthOf = (column: number): number => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  for (const line of lines) {
    const padded = line.map((cell, column) => cell.padEnd(widthOf(column)));
    printResult(padded.join('  ').trimEnd());
  }
}

/** Prints each source's outcome as it comes, or all of them as JSON at the end. */
export class OutcomeReport {
  private readonly outcomes: (Outcome & { source: string })[] = [];

  constructor(private readonly json: boolean | undefined) {}

  add(source: string, outcome: Outcome): void {
    this.outcomes.push({ source, ...outcome });
    if (!isAccepted(outcome)) {
      printNotice(`${source}: ${outcome.status}, and the stored data is untouched. ${outcome.error}`);
      return;
    }
    if (this.json) return;
    const { status, rows, missing, note, findingsError } = outcome;
    const remarks = [missing && `Partial: ${missing}`, note, findingsError].filter(Boolean);
    printResult([`${source}: ${status}, ${counted(rows, 'row')}.`, ...remarks].join(' '));
    for (const row of outcome.skipped?.rows ?? []) printNotice(`${source}: left out ${row}`);
  }

  finish(): void {
    if (this.json) printResult(JSON.stringify(this.outcomes));
    // Removals that are held back need the operator's decision, as a rejected run does.
    if (this.outcomes.some((outcome) => !isAccepted(outcome) || outcome.heldBack)) throw new ReportedFailure();
  }
}
