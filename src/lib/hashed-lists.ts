/**
 * Lists by key, for hundreds of thousands of keys. It keeps no string or array for a key, which would be most of its memory
 * and of the garbage collector's pauses. So a list may also have the values of another key, and the caller must check them.
 */
export class HashedLists<T> {
  private readonly lastByHash = new Map<number, number>();
  private readonly values: T[] = [];
  /** For each value, the place of the one before it in its list, or -1. */
  private readonly earlier: number[] = [];

  add(key: string, value: T): void {
    const hash = hashOf(key);
    this.earlier.push(this.lastByHash.get(hash) ?? -1);
    this.lastByHash.set(hash, this.values.push(value) - 1);
  }

  /** In the order added. */
  get(key: string): T[] {
    const list: T[] = [];
    for (let at = this.lastByHash.get(hashOf(key)) ?? -1; at >= 0; at = this.earlier[at] ?? -1)
      list.push(this.values[at] as T);
    return list.reverse();
  }
}

const hashOf = (key: string): number => Bun.hash.xxHash32(key) | 0;
