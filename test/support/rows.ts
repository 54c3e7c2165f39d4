import { RowReader } from '../../src/core/dataset/rows.ts';

/** For a decoder that is tested without its source. */
export function rows(now = '2027-01-01'): RowReader {
  return new RowReader(Date.parse(now));
}
