import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { cleanText, counted, formatCount } from '../../lib/text/text.ts';
import { toIso } from '../../lib/time/time.ts';
import { messageOf } from '../errors.ts';
import { CLOCK_TOLERANCE } from '../ports/clock.ts';
import { firstMismatch } from '../schema.ts';
import { withoutBadFields } from './bad-fields.ts';
import { type Document, unreadable } from './document.ts';

/** In a reply's schema, the list whose members `RowReader` judges one by one. */
export const RawRows = Type.Array(Type.Unknown());

/** How many bad rows are named in a status, and in the outcome of a run. */
const [NAMED_IN_STATUS, NAMED_IN_OUTCOME] = [3, 100];

/** Outside these, a time is a placeholder, such as .NET's year 1, or no time at all. */
const [EARLIEST_TIME, LATEST_TIME] = [Date.UTC(1000, 0), Date.UTC(10_000, 0)];

/** Runs the reading of an optional field: if that throws, the row goes on without it. */
export type OptionalField = <T>(name: string, read: () => T) => T | undefined;

export interface RowRules<Raw, Row> {
  /** Names a bad row, so it is given rows that do not fit. In a register, it is the key of the row's record. */
  key?(raw: Raw): string | number | null | undefined;
  /** Throws for a bad row. Gives undefined for a sound row that is not wanted, which is not counted. */
  read(raw: Raw, optional: OptionalField): Row | undefined;
  /** The schema that the result must fit. */
  readonly to?: TSchema;
  /** When the row says that it happened or was published. A row from the future is bad. */
  datedBy?(row: Row): number | null | undefined;
  /** Keeps the good rows however many are bad, where each stands alone and the format is not in doubt. */
  readonly mayBeMostlyBad?: boolean;
  /** These rows only add to others, as aliases do, so a bad one cannot stand for an entry of a register. */
  readonly areDetails?: boolean;
}

export interface SkippedRow {
  readonly key: string | undefined;
  readonly description: string;
}

/** Takes the rows of one reply in turn. */
export interface RowSink<Raw, Row> {
  take(raw: Raw): Row | undefined;
  /** For a row that could not even be split into its fields. */
  skip(reason: string, raw?: Raw): void;
  /** Throws if so many rows were bad that the reply cannot be trusted. */
  end(): void;
}

type Reply = Pick<Document, 'name'>;

/** Over a fifth, and more than two. */
const isTooMany = (bad: number, total: number): boolean => bad > 2 && bad * 5 > total;

function checked(schema: TSchema | undefined, value: unknown, dropped: string[]): unknown {
  if (!schema) return value;
  const mended = withoutBadFields(schema, value, dropped);
  const mismatch = firstMismatch(schema, mended);
  if (mismatch) throw new Error(mismatch);
  return mended;
}

/** For a member of a row's own list, read under `optional`: without its bad optional fields. Throws if it still does not fit. */
export function conforming<S extends TSchema>(schema: S, member: unknown): Static<S> {
  return checked(schema, member, []) as Static<S>;
}

function keyOf<Raw>({ key }: RowRules<Raw, unknown>, raw: Raw | undefined): string | undefined {
  try {
    const given = raw === undefined ? undefined : key?.(raw);
    return (typeof given === 'string' || typeof given === 'number' ? cleanText(String(given), 120) : '') || undefined;
  } catch {
    return undefined;
  }
}

function listed(rows: readonly SkippedRow[], total: number): string {
  const named = rows.slice(0, NAMED_IN_STATUS).map(({ description }) => description);
  return named.join('; ') + (total > named.length ? `; and ${formatCount(total - named.length)} more` : '');
}

/**
 * Judges the replies of one run by the row. A bad optional field costs that field, and a bad essential one costs its
 * row. What was left out is remembered, so that the run can report it.
 */
export class RowReader {
  /** The first hundred. */
  readonly skipped: SkippedRow[] = [];
  skippedCount = 0;
  /** How many of those were only details of other rows. */
  skippedDetails = 0;
  private readonly lostFields = new Map<string, { rows: number; isWidespread: boolean }>();

  constructor(private readonly now: number) {}

  /** `from` is the provider's row. Without it, the rows are taken to be of the type given. */
  read<S extends TSchema, Row>(
    reply: Reply,
    raws: Iterable<unknown>,
    rules: RowRules<Static<S>, Row> & { readonly from: S },
  ): Row[];
  read<Raw, Row>(reply: Reply, raws: Iterable<Raw>, rules: RowRules<Raw, Row>): Row[];
  read<Raw, Row>(reply: Reply, raws: Iterable<Raw>, rules: RowRules<Raw, Row>): Row[] {
    const sink = this.sink(reply, rules);
    const rows: Row[] = [];
    for (const raw of raws) {
      const row = sink.take(raw);
      if (row !== undefined) rows.push(row);
    }
    sink.end();
    return rows;
  }

  /** For rows that are too many to hold. */
  sink<Raw, Row>(reply: Reply, rules: RowRules<Raw, Row> & { readonly from?: TSchema }): RowSink<Raw, Row> {
    const skipped: SkippedRow[] = [];
    const lostFields = new Map<string, number>();
    let [total, bad] = [0, 0];
    const skip = (reason: string, raw?: Raw): void => {
      bad++;
      if (skipped.length === NAMED_IN_OUTCOME) return;
      const key = keyOf(rules, raw);
      const cause = cleanText(reason.replace(`${reply.name}: `, '').replace(/\.$/, ''), 200);
      skipped.push({ key, description: `${key ?? `row ${total} of ${reply.name}`} (${cause})` });
    };
    return {
      take: (raw) => {
        total++;
        try {
          const dropped: string[] = [];
          const row = this.judge(raw, rules, dropped);
          if (dropped.length === 0) return row;
          for (const name of new Set(dropped)) lostFields.set(name, (lostFields.get(name) ?? 0) + 1);
          return row;
        } catch (error) {
          skip(messageOf(error), raw);
          return undefined;
        }
      },
      skip(reason, raw) {
        total++;
        skip(reason, raw);
      },
      end: () => {
        if (!rules.mayBeMostlyBad && isTooMany(bad, total))
          throw unreadable(
            reply,
            `${formatCount(bad)} of its ${counted(total, 'row')} are bad: ${listed(skipped, bad)}.`,
          );
        this.skippedCount += bad;
        if (rules.areDetails) this.skippedDetails += bad;
        this.skipped.push(...skipped.slice(0, NAMED_IN_OUTCOME - this.skipped.length));
        for (const [name, rows] of lostFields) {
          const before = this.lostFields.get(name) ?? { rows: 0, isWidespread: false };
          const isWidespread = before.isWidespread || isTooMany(rows, total);
          this.lostFields.set(name, { rows: before.rows + rows, isWidespread });
        }
      },
    };
  }

  /** What was left out, in the words of `Parsed`. A field that many rows lose makes the dataset partial, as a lost row does. */
  report(): { missing: string | undefined; note: string | undefined } {
    const { skipped, skippedCount } = this;
    const fields = (widespread: boolean): string => {
      const lost = [...this.lostFields].filter(([, { isWidespread }]) => isWidespread === widespread);
      const named = lost.slice(0, NAMED_IN_STATUS).map(([name, { rows }]) => `${name} in ${counted(rows, 'row')}`);
      const more = lost.length > named.length ? ', and others' : '';
      return named.length > 0 ? `Unreadable fields were left out: ${named.join(', ')}${more}.` : '';
    };
    const rows =
      skippedCount > 0 ? `Left out ${counted(skippedCount, 'bad row')}: ${listed(skipped, skippedCount)}.` : '';
    return { missing: `${rows} ${fields(true)}`.trim() || undefined, note: fields(false) || undefined };
  }

  private judge<Raw, Row>(
    raw: Raw,
    rules: RowRules<Raw, Row> & { from?: TSchema },
    dropped: string[],
  ): Row | undefined {
    const optional: OptionalField = (name, read) => {
      try {
        return read();
      } catch {
        dropped.push(name);
        return undefined;
      }
    };
    const read = rules.read(checked(rules.from, raw, dropped) as Raw, optional);
    if (read === undefined) return undefined;
    const row = checked(rules.to, read, dropped) as Row;
    const time = rules.datedBy?.(row);
    if (time && !(time >= EARLIEST_TIME && time <= LATEST_TIME)) throw new Error('its date is not a real one');
    if (time && time > this.now + CLOCK_TOLERANCE) throw new Error(`it is dated ${toIso(time)}, in the future`);
    return row;
  }
}
