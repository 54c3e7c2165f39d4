import { Database } from 'bun:sqlite';
import { sum } from '../../lib/collections.ts';
import type { DataStore } from '../data-store.ts';
import { type Bindings, PASSES_FILTER } from '../ledger/scope-sql.ts';
import type { Scored } from './cosines.ts';
import type { Span } from './embeddings.ts';
import { indexedWords, queryTerms } from './words.ts';

export interface Term {
  readonly phrase: string;
  /** How many entries hold it, up to `COMMON`. */
  readonly count: number;
}

export const WHOLE_LEDGER: Span = { low: 0, high: Number.MAX_SAFE_INTEGER };
const COMMON = 5000;
const MOST_TERMS = 16;
/** So many times the rows wanted are ranked before the filter, in the hope that enough of them pass it. */
const OVERSAMPLING = 3;

const COUNT = `SELECT count(*) AS count FROM (SELECT 1 FROM ledger_words WHERE ledger_words MATCH $phrase LIMIT ${COMMON})`;
const COUNT_THEN = `SELECT count(*) AS count FROM (SELECT 1 FROM ledger_words CROSS JOIN ledger ON seq = ledger_words.rowid
  WHERE ledger_words MATCH $phrase AND learned_at <= $asOf LIMIT ${COMMON})`;
const MATCHING = 'ledger_words MATCH $match AND ledger_words.rowid BETWEEN $low AND $high';
const RANKED = `SELECT rowid AS seq FROM ledger_words WHERE ${MATCHING} ORDER BY bm25(ledger_words), rowid DESC LIMIT $rows`;
const FILTERED = `SELECT seq FROM ledger_words CROSS JOIN ledger ON seq = ledger_words.rowid WHERE ${MATCHING} AND ${PASSES_FILTER}`;
const PASSING = `SELECT seq FROM json_each($seqs) AS asked CROSS JOIN ledger ON seq = asked.value WHERE ${PASSES_FILTER}`;

/** One question put to the word index, under one filter. */
export class WordSearch {
  private readonly entries: number;
  private readonly terms: readonly Term[];

  constructor(
    private readonly store: DataStore,
    question: string,
    private readonly filter: Bindings,
    asOf: number | undefined,
  ) {
    // What was learned after as_of must not change how rare a word is, or an old search could not be repeated.
    const counting = store.database.query<{ count: number }, Bindings>(asOf === undefined ? COUNT : COUNT_THEN);
    this.entries = asOf === undefined ? store.ledger.lastSeq() : store.ledger.seqBefore(asOf + 1);
    this.terms = queryTerms(question)
      .map((phrase) => ({ phrase, count: counting.get({ ...filter, phrase })?.count ?? 0 }))
      .sort((a, b) => a.count - b.count);
  }

  /** The best entries by BM25 among those that pass the filter. `rareOnly` leaves out the words that make ranking slow. */
  best(rows: number, span: Span, rareOnly = false): number[] {
    const used = this.terms.filter(({ count }) => count > 0 && (!rareOnly || count < COMMON)).slice(0, MOST_TERMS);
    if (used.length === 0) return [];
    const asked = { ...span, match: used.map(({ phrase }) => phrase).join(' OR ') };
    const unfiltered = this.seqs(RANKED, { ...asked, rows: rows * OVERSAMPLING });
    const passing = this.passing(unfiltered);
    if (passing.length >= rows || unfiltered.length < rows * OVERSAMPLING) return passing.slice(0, rows);
    return this.seqs(`${FILTERED} ORDER BY bm25(ledger_words), seq DESC LIMIT $rows`, { ...asked, rows });
  }

  /** The entries that hold every word, if there are at most `most`: the question is then a name or an identifier. */
  literal(most: number): number[] {
    if (this.terms.length === 0 || this.terms[0]?.count === 0) return [];
    const match = this.terms.map(({ phrase }) => phrase).join(' AND ');
    const seqs = this.seqs(`${FILTERED} LIMIT $rows`, { ...WHOLE_LEDGER, match, rows: most + 1 });
    return seqs.length <= most ? seqs : [];
  }

  /** Those of `seqs` that pass the filter, in the same order. */
  private passing(seqs: readonly number[]): number[] {
    return this.seqs(PASSING, { seqs: JSON.stringify(seqs) });
  }

  /** The share of the question's words that each entry holds, rare words weighing more. */
  shares(seqs: readonly number[]): Scored[] {
    if (seqs.length === 0) return [];
    // The index keeps no text, and this is the one way to stem these few entries exactly as it does.
    using scratch = new Database(':memory:');
    scratch.run("CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2')");
    const texts = this.store.ledger.entries(seqs).map(({ seq, record }) => [seq, indexedWords(record)]);
    scratch.run('INSERT INTO words (rowid, text) SELECT value ->> 0, value ->> 1 FROM json_each(?)', [
      JSON.stringify(texts),
    ]);
    const holding = scratch.query<{ seq: number }, [string]>('SELECT rowid AS seq FROM words WHERE words MATCH ?');

    const weightOf = ({ count }: Term): number => Math.log(1 + Math.max(1, this.entries / Math.max(1, count)));
    const whole = sum(this.terms.map(weightOf));
    const scores = new Map(seqs.map((seq) => [seq, 0]));
    for (const term of this.terms) {
      for (const { seq } of holding.all(term.phrase)) scores.set(seq, (scores.get(seq) ?? 0) + weightOf(term));
    }
    return [...scores].map(([seq, weight]) => ({ seq, score: weight / whole }));
  }

  private seqs(sql: string, bindings: Bindings): number[] {
    return this.store.database
      .query<{ seq: number }, Bindings>(sql)
      .all({ ...this.filter, ...bindings })
      .map(({ seq }) => seq);
  }
}
