/** In UTF-8, for one UTF-16 unit. */
const MOST_BYTES_PER_UNIT = 3;

/** Whether a text is over a limit in UTF-8. One that is far under it is not measured. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length * MOST_BYTES_PER_UNIT > limit && Buffer.byteLength(text) > limit;
}
