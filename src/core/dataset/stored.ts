import type { TSchema } from '@sinclair/typebox';
import { messageOf } from '../errors.ts';
import { firstMismatch } from '../schema.ts';

/** Turns stored data of one shape into the next. */
export type Upgrade = (stored: never) => unknown;

/** The upgrade to a schema that takes all that the one before it did. */
export const stillFits: Upgrade = (stored) => stored;

/** A source or a journal. Its snapshots outlive the release that wrote them, so each notes the shape that it has. */
export interface Stored {
  readonly id: string;
  readonly schema: TSchema;
  /** Append only. The first leads from shape 1 to 2, and the last to `schema`. */
  readonly upgrades?: readonly Upgrade[];
}

export function currentShape({ upgrades = [] }: Stored): number {
  return upgrades.length + 1;
}

export type Loaded = { readonly data: unknown } | { readonly data?: undefined; readonly fault: string };

/** Data of any shape in today's, or why it cannot be had. */
export function upgraded(stored: Stored, shape: number, content: unknown): Loaded {
  const { id, schema, upgrades = [] } = stored;
  if (shape > currentShape(stored)) {
    return { fault: `The stored copy of ${id} was written by a newer release. Upgrade this one.` };
  }
  try {
    const data = upgrades.slice(shape - 1).reduce((earlier, upgrade) => upgrade(earlier as never), content);
    const mismatch = firstMismatch(schema, data);
    if (mismatch) throw new Error(mismatch);
    return { data };
  } catch (error) {
    return { fault: `The stored copy of ${id} is not in a shape that this release can read (${messageOf(error)}).` };
  }
}
