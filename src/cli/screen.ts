import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { type DataStatus, statusWarning } from '../core/dataset/status.ts';
import { SetupError, UsageError } from '../core/errors.ts';
import { LOCAL_OPERATOR } from '../core/operation/caller.ts';
import {
  DEFAULT_THRESHOLD,
  LIST_IDS,
  MAX_SUBJECTS,
  type Screening,
  screenSanctions,
} from '../domains/sanctions/index.ts';
import type { CallPath } from '../engine/call/call-path.ts';
import { countBy, distinctBy } from '../lib/collections.ts';
import { formatCount } from '../lib/text/text.ts';
import { encodingOption, readDocument } from './files.ts';
import { withCallPath } from './open.ts';
import { type DataOptions, dataOption, jsonOption } from './options.ts';
import { printNotice, printResult, ReportedFailure } from './output.ts';
import { addProviderOptions, type ProviderOptions } from './provider-options.ts';
import { type Answer, reportOn, toCsv } from './screen/report.ts';
import { readSubjects, type SubjectRow } from './screen/subjects.ts';

const MAX_MEBIBYTES = 20;
const MAX_ROWS = 100_000;
const PROGRESS_EVERY = 10 * MAX_SUBJECTS;

const keyOf = (subject: SubjectRow['subject']): string => JSON.stringify(subject);

interface ScreenOptions extends DataOptions, ProviderOptions {
  readonly column?: string;
  readonly encoding?: string;
  readonly lists?: string;
  readonly threshold?: string;
  readonly asOf?: string;
  readonly output?: string;
  readonly demo?: boolean;
}

/** Each subject once, by its JSON. */
async function screenSubjects(
  callPath: CallPath,
  rows: readonly SubjectRow[],
  options: ScreenOptions,
): Promise<{ answers: Map<string, Answer>; dataStatus?: DataStatus }> {
  const settings = { lists: options.lists?.split(','), threshold: options.threshold, as_of: options.asOf };
  const all = distinctBy(
    rows.flatMap(({ subject }) => subject ?? []),
    keyOf,
  );
  const answers = new Map<string, Answer>();
  let dataStatus: DataStatus | undefined;
  for (let start = 0; start < all.length; start += MAX_SUBJECTS) {
    if (start > 0 && start % PROGRESS_EVERY === 0)
      printNotice(`Screened ${formatCount(start)} of ${formatCount(all.length)}...`);
    const subjects = all.slice(start, start + MAX_SUBJECTS);
    const answer = (await callPath.read(screenSanctions, { ...settings, subjects }, LOCAL_OPERATOR)) as Screening & {
      dataStatus: DataStatus;
    };
    dataStatus = answer.dataStatus;
    for (const [at, result] of answer.results.entries())
      answers.set(keyOf(subjects[at]), { ...result, lists: answer.lists });
  }
  return { answers, dataStatus };
}

async function screenFile(file: string, options: ScreenOptions): Promise<void> {
  const { output, json } = options;
  const { rows, remarks } = await readSubjects(readDocument(file, MAX_MEBIBYTES, options.encoding), options.column);
  if (output && existsSync(output) && realpathSync(output) === realpathSync(file)) {
    throw new UsageError('--output would overwrite the names. Give another file.');
  }
  if (rows.filter(({ isAside }) => !isAside).length > MAX_ROWS)
    throw new SetupError(`${file} has over ${formatCount(MAX_ROWS)} names. Split it.`);
  for (const remark of remarks) printNotice(remark);
  const { answers, dataStatus } = await withCallPath(options, (callPath) => screenSubjects(callPath, rows, options));
  const { results, isComplete } = reportOn(rows, (subject) => answers.get(keyOf(subject)));

  const text = json ? JSON.stringify({ results, dataStatus }) : toCsv(results, dataStatus?.origin === 'demo');
  // Excel reads a CSV file as UTF-8 only with a byte order mark.
  if (output) writeFileSync(output, `${json ? '' : '\ufeff'}${text}\n`);
  else printResult(text);
  const counts = countBy(results, ({ outcome }) => outcome);
  const tally = Object.entries(counts).map(([outcome, count]) => `${formatCount(count)} ${outcome}`);
  printNotice(`${tally.join(', ')}.`);
  const warning = dataStatus && statusWarning(dataStatus);
  if (warning) printNotice(warning);
  if (isComplete) return;
  printNotice('The screening is not complete: see the notes.');
  throw new ReportedFailure();
}

export function addScreen(program: Command): void {
  const command = program
    .command('screen')
    .description('screen the names in a CSV or XLSX file against the sanctions lists, and print a CSV')
    .argument('<file>')
    .option('--column <heading>', 'screen only the column with this heading or number')
    .option('--lists <ids>', `some of ${LIST_IDS.join(',')} (default: all)`)
    .option('--threshold <score>', `the least score to report, from 0.5 to 1 (default: ${DEFAULT_THRESHOLD})`)
    .option('--as-of <time>', 'use the lists as they were known at this ISO time')
    .option('-o, --output <file>', 'write to a file that Excel opens as UTF-8')
    .option('--demo', "use the demo's invented lists")
    .addOption(encodingOption())
    .addOption(dataOption())
    .addOption(jsonOption());
  addProviderOptions(command).action(screenFile);
}
