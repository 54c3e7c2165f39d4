import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import type { CallPath } from '../call/call-path.ts';
import { LOCAL_OPERATOR } from '../core/caller.ts';
import { SetupError, UsageError } from '../core/errors.ts';
import { type DataStatus, statusWarning } from '../core/status.ts';
import { LIST_IDS } from '../domains/sanctions/screening/lists.ts';
import { DEFAULT_THRESHOLD } from '../domains/sanctions/screening/matches.ts';
import { MAX_SUBJECTS, type Screening, screenSanctions } from '../domains/sanctions/tools/screen-sanctions.ts';
import { countBy } from '../lib/collections.ts';
import { formatCount } from '../lib/text.ts';
import { readDocument } from './files.ts';
import { withCallPath } from './open.ts';
import { type DataOptions, dataOption, jsonOption } from './options.ts';
import { printNotice, printResult, ReportedFailure } from './output.ts';
import { addProviderOptions, type ProviderOptions } from './provider-options.ts';
import { type Screened, toCsv } from './screen/report.ts';
import { readSubjects, type SubjectRow } from './screen/subjects.ts';

const MAX_MEBIBYTES = 20;
const MAX_ROWS = 100_000;
const PROGRESS_EVERY = 10 * MAX_SUBJECTS;

interface ScreenOptions extends DataOptions, ProviderOptions {
  readonly column?: string;
  readonly lists?: string;
  readonly threshold?: string;
  readonly asOf?: string;
  readonly output?: string;
  readonly demo?: boolean;
}

async function screenRows(
  callPath: CallPath,
  rows: readonly SubjectRow[],
  options: ScreenOptions,
): Promise<{ results: Screened[]; dataStatus?: DataStatus }> {
  const settings = { lists: options.lists?.split(','), threshold: options.threshold, as_of: options.asOf };
  const screen = (subjects: readonly object[]) =>
    callPath.read(screenSanctions, { ...settings, subjects }, LOCAL_OPERATOR) as Promise<
      Screening & { dataStatus: DataStatus }
    >;
  const results: Screened[] = [];
  let dataStatus: DataStatus | undefined;
  for (let start = 0; start < rows.length; start += MAX_SUBJECTS) {
    if (start > 0 && start % PROGRESS_EVERY === 0)
      printNotice(`Screened ${formatCount(start)} of ${formatCount(rows.length)}...`);
    const batch = rows.slice(start, start + MAX_SUBJECTS);
    const subjects = batch.flatMap(({ subject }) => subject ?? []);
    const answer = subjects.length > 0 ? await screen(subjects) : undefined;
    dataStatus = answer?.dataStatus ?? dataStatus;
    for (const { row, name, subject, notes } of batch) {
      const { outcome = 'not_screened', matches = [], matched = 0, note } = (subject && answer?.results.shift()) ?? {};
      const allNotes = [note, ...notes].filter(Boolean).join(' ') || undefined;
      results.push({ row, name, outcome, matches, matched, note: allNotes, lists: (subject && answer?.lists) ?? [] });
    }
  }
  return { results, dataStatus };
}

async function screenFile(file: string, options: ScreenOptions): Promise<void> {
  const { output, json } = options;
  const { rows, remarks } = await readSubjects(readDocument(file, MAX_MEBIBYTES), options.column);
  if (output && existsSync(output) && realpathSync(output) === realpathSync(file)) {
    throw new UsageError('--output would overwrite the names. Give another file.');
  }
  if (rows.length > MAX_ROWS) throw new SetupError(`${file} has over ${formatCount(MAX_ROWS)} names. Split it.`);
  for (const remark of remarks) printNotice(remark);
  const screening = await withCallPath(options, (callPath) => screenRows(callPath, rows, options));

  const text = json ? JSON.stringify(screening) : toCsv(screening.results, screening.dataStatus?.origin === 'demo');
  // Excel reads a CSV file as UTF-8 only with a byte order mark.
  if (output) writeFileSync(output, `${json ? '' : '\ufeff'}${text}\n`);
  else printResult(text);
  const counts = countBy(screening.results, ({ outcome }) => outcome);
  const tally = Object.entries(counts).map(([outcome, count]) => `${formatCount(count)} ${outcome}`);
  printNotice(`${tally.join(', ')}.`);
  const warning = screening.dataStatus && statusWarning(screening.dataStatus);
  if (warning) printNotice(warning);
  if (counts.not_screened) throw new ReportedFailure();
}

export function addScreen(program: Command): void {
  const command = program
    .command('screen')
    .description('screen the names in a CSV or XLSX file against the sanctions lists, and print a CSV')
    .argument('<file>')
    .option('--column <heading>', 'the heading or number of the column of names, where that is not plain')
    .option('--lists <ids>', `some of ${LIST_IDS.join(',')} (default: all)`)
    .option('--threshold <score>', `the least score to report, from 0.5 to 1 (default: ${DEFAULT_THRESHOLD})`)
    .option('--as-of <time>', 'use the lists as they were known at this ISO time')
    .option('-o, --output <file>', 'write to a file that Excel opens as UTF-8')
    .option('--demo', "use the demo's invented lists")
    .addOption(dataOption())
    .addOption(jsonOption());
  addProviderOptions(command).action(screenFile);
}
