import Papa from 'papaparse';
import type { Screening } from '../../domains/sanctions/index.ts';
import { flawOfName, type Subject } from '../../domains/sanctions/index.ts';
import { sentences } from '../../lib/text/text.ts';
import type { SubjectRow } from './subjects.ts';

export type Answer = Screening['results'][number] & Pick<Screening, 'lists'>;

export interface Screened extends Omit<Answer, 'subject'>, Pick<SubjectRow, 'row' | 'column' | 'name'> {}

/** A line for each name, and for other text where it adds a match to its row's or could not be screened. */
export function reportOn(
  rows: readonly SubjectRow[],
  answerTo: (subject: Subject) => Answer | undefined,
): { results: Screened[]; isComplete: boolean } {
  const reported = new Map<string, number>();
  let isComplete = true;
  const results = rows.flatMap(({ row, column, name, subject, doubt, notes = [], isAside }): Screened | [] => {
    const { outcome = 'clear', matches = [], matched = 0, note, lists = [] } = (subject && answerTo(subject)) ?? {};
    const keyOf = ({ list, id }: Answer['matches'][number]): string => `${row} ${list} ${id}`;
    const news = matches.filter((match) => match.score > (reported.get(keyOf(match)) ?? 0));
    if (isAside && news.length === 0 && !doubt && !flawOfName(name)) return [];
    for (const match of news) reported.set(keyOf(match), match.score);
    // A hit on one list says nothing of another that is missing.
    if (doubt || note) isComplete = false;
    const judged = doubt && outcome === 'clear' ? 'not_screened' : outcome;
    return { row, column, name, outcome: judged, matches, matched, note: sentences(doubt, note, ...notes), lists };
  });
  return { results, isComplete };
}

const FIELDS =
  'row name outcome score list id listed_name matched_name why other_matches note list_versions column'.split(' ');
/** What starts a formula, also in full width. The library's own pattern misses a cell with a line break. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function describeVersions(lists: Screening['lists']): string {
  return lists
    .map(({ id, version, fetchedAt, state }) =>
      version ? `${id} ${version} of ${fetchedAt}${state === 'ok' ? '' : ` (${state})`}` : `${id} missing`,
    )
    .join(' | ');
}

/** One line for each name, with its best match. */
export function toCsv(results: readonly Screened[], isDemo: boolean): string {
  const data = results.map(({ row, column, name, outcome, matches: [best, ...others], matched, note, lists }) => {
    const unlisted = matched - others.length - 1;
    const rest = others.map((other) => `${other.list} ${other.id} ${other.name} (${other.score})`);
    return [
      ...[row, name, outcome, best?.score, best?.list, best?.id, best?.name, best?.matchedName, best?.why],
      [...rest, ...(unlisted > 0 ? [`and ${unlisted} more`] : [])].join(' | '),
      note,
      `${isDemo ? 'Invented demo lists: ' : ''}${describeVersions(lists)}`,
      column,
    ];
  });
  // A spreadsheet that splits at semicolons ignores our quotes, and would start a cell after each of them.
  const inert = (cell: unknown): unknown =>
    typeof cell === 'string' ? cell.replace(/;(?=[\s"]*[=+\-@＝＋－＠])/g, ";'") : cell;
  return Papa.unparse(
    { fields: FIELDS, data: data.map((cells) => cells.map(inert)) },
    { escapeFormulae: FORMULA, newline: '\n' },
  );
}
