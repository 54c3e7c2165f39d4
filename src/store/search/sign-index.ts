import type { Database } from 'bun:sqlite';
import type { HistoryFilter, LedgerScope } from '../../core/ports/history.ts';
import { countBits } from '../../lib/vectors.ts';
import type { Span } from './embeddings.ts';

/** What is held of each entry besides its signs, as offsets into its row of `facts`. */
const [SEQ, HAPPENED, LEARNED, SUPERSEDED, AUTHOR, FACTS] = [0, 1, 2, 3, 4, 5];
const ROWS_AT_ONCE = 20_000;
const EXCLUDED = 0xffff;

type Row = [
  seq: number,
  happened: number,
  learned: number,
  superseded: number | null,
  author: string,
  countries: string,
  signs: Uint8Array,
];

const ROWS = `SELECT seq, happened_at, learned_at, superseded_at, domain || ' ' || dataset, record -> '$.countries', signs
  FROM embeddings CROSS JOIN ledger USING (seq) WHERE seq BETWEEN ? AND ?`;

/**
 * The sign bits of every vector, in memory, with what the filters need. One pass over them picks a shortlist for exact
 * scoring. A vec0 table does the same, but its cost grows with the shortlist, and a short one misses too much.
 */
export class SignIndex {
  private count = 0;
  private span: Span | undefined;
  private signs = new Int32Array(0);
  private facts = new Float64Array(0);
  private distances = new Uint16Array(0);
  /** Numbers each pair of a domain and a dataset. */
  private readonly authors = new Map<string, number>();
  private readonly rowsByCountry = new Map<string, number[]>();
  private revisedThrough: number;

  constructor(
    private readonly database: Database,
    /** 32-bit words in the signs of one vector. */
    private readonly width: number,
    lastSeq: number,
  ) {
    this.revisedThrough = lastSeq;
  }

  /** Takes in what has been embedded or revised since the last call. */
  update(embedded: Span): void {
    const { low, high } = this.span ?? { low: embedded.low, high: embedded.low - 1 };
    this.load(embedded.low, low - 1);
    this.load(high + 1, embedded.high);
    this.span = { low: Math.min(low, embedded.low), high: Math.max(high, embedded.high) };
    this.noteRevisions();
  }

  /** The `size` entries that pass the filter and differ from `wanted` in the fewest signs. */
  shortlist(wanted: Int32Array, scope: LedgerScope, filter: HistoryFilter, size: number): number[] {
    const tally = this.measure(wanted, scope, filter);
    let [cutoff, room] = [0, size];
    while (cutoff < tally.length && room > (tally[cutoff] as number)) room -= tally[cutoff++] as number;
    const { distances, facts } = this;
    const seqs: number[] = [];
    for (let row = this.count - 1; row >= 0; row--) {
      const distance = distances[row] as number;
      if (distance < cutoff || (distance === cutoff && room-- > 0)) seqs.push(facts[row * FACTS + SEQ] as number);
    }
    return seqs;
  }

  /** Fills `distances`, and gives how many rows lie at each. */
  private measure(wanted: Int32Array, scope: LedgerScope, filter: HistoryFilter): Uint32Array {
    const { signs, facts, distances, width } = this;
    const { asOf = Number.MAX_SAFE_INTEGER } = scope;
    const { from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY, country } = filter;
    const allowed = Uint8Array.from(this.authors.keys(), (author) => {
      const [domain, dataset = ''] = author.split(' ');
      return Number(scope.domains.some((asked) => asked === domain) && !scope.barred.includes(dataset));
    });
    const named = country === undefined ? undefined : (this.rowsByCountry.get(country) ?? []);
    const total = named?.length ?? this.count;
    const tally = new Uint32Array(width * 32 + 1);
    distances.fill(EXCLUDED);
    for (let at = 0; at < total; at++) {
      const row = named ? (named[at] as number) : at;
      const base = row * FACTS;
      const happened = facts[base + HAPPENED] as number;
      if (!allowed[facts[base + AUTHOR] as number] || happened < from || happened > to) continue;
      if ((facts[base + LEARNED] as number) > asOf || (facts[base + SUPERSEDED] as number) <= asOf) continue;
      let distance = 0;
      for (let word = 0; word < width; word++) {
        distance += countBits((signs[row * width + word] as number) ^ (wanted[word] as number));
      }
      distances[row] = distance;
      tally[distance] = (tally[distance] as number) + 1;
    }
    return tally;
  }

  private load(low: number, high: number): void {
    for (let first = low; first <= high; first += ROWS_AT_ONCE) {
      const rows = this.database.query(ROWS).values(first, Math.min(high, first + ROWS_AT_ONCE - 1)) as Row[];
      this.makeRoom(this.count + rows.length);
      const bytes = new Uint8Array(this.signs.buffer);
      for (const [seq, happened, learned, superseded, author, countries, signs] of rows) {
        const row = this.count++;
        const authorNumber = this.authors.getOrInsert(author, this.authors.size);
        this.facts.set([seq, happened, learned, superseded ?? Number.POSITIVE_INFINITY, authorNumber], row * FACTS);
        bytes.set(signs, row * this.width * 4);
        for (const country of new Set<string>(JSON.parse(countries)))
          this.rowsByCountry.getOrInsert(country, []).push(row);
      }
    }
  }

  private makeRoom(rows: number): void {
    if (rows <= this.distances.length) return;
    const capacity = Math.ceil(rows * 1.25);
    this.signs = new Int32Array(this.signs.buffer.transfer(capacity * this.width * 4));
    this.facts = new Float64Array(this.facts.buffer.transfer(capacity * FACTS * 8));
    this.distances = new Uint16Array(capacity);
  }

  private noteRevisions(): void {
    const revisions = this.database
      .query('SELECT replaces, learned_at, seq FROM ledger WHERE seq > ? AND replaces NOT NULL ORDER BY seq')
      .values(this.revisedThrough) as [replaces: number, learnedAt: number, seq: number][];
    const last = revisions.at(-1);
    if (!last) return;
    this.revisedThrough = last[2];
    const supersededAt = new Map(revisions.map(([replaces, learnedAt]) => [replaces, learnedAt]));
    for (let base = 0; base < this.count * FACTS; base += FACTS) {
      const time = supersededAt.get(this.facts[base + SEQ] as number);
      if (time !== undefined) this.facts[base + SUPERSEDED] = time;
    }
  }
}
