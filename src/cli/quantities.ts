import bytes from 'bytes';
import { InvalidArgumentError, type Option } from 'commander';
import ms, { type StringValue } from 'ms';
import { setting } from './options.ts';

export type Count = number | 'unlimited';

export function readCount(text: string): Count {
  if (text.toLowerCase() === 'unlimited') return 'unlimited';
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number, or "unlimited".');
  return Number(text);
}

export function countOrNull(count: Count): number | null {
  return count === 'unlimited' ? null : count;
}

/** In ms. A bare number has no unit, so only 0 is taken. */
export function readDuration(text: string): number {
  const duration = /^0$|^\d.*[a-z]$/i.test(text) ? ms(text as StringValue) : undefined;
  if (duration === undefined) throw new InvalidArgumentError('Give a time such as 30m, 12h or 7d.');
  return duration;
}

function readSize(text: string): number {
  const size = /^[\d.]+ ?[kmgt]?b$/i.test(text) ? bytes.parse(text) : null;
  if (!size) throw new InvalidArgumentError('Give a size such as 500MB or 64GB.');
  return size;
}

export function maxSizeOption(): Option {
  return setting('--max-size <size>', 'the most that the file may unpack to')
    .argParser(readSize)
    .default(readSize('32GB'), '32GB');
}
