export function sha256(content: string | Uint8Array): string {
  return Bun.SHA256.hash(content, 'hex');
}

/** Of the items' JSON, which is never held all at once. */
export function sha256OfList(items: Iterable<object>): string {
  const hasher = new Bun.SHA256();
  for (const item of items) hasher.update(JSON.stringify(item));
  return hasher.digest('hex');
}

export function randomHex(bytes: number): string {
  return crypto.getRandomValues(new Uint8Array(bytes)).toHex();
}

/** 256 random bits, for a token, a link or a cookie. Such a secret cannot be guessed, so `sha256` is enough to store it by. */
export function newSecret(): string {
  return randomHex(32);
}

/** Takes the same time wherever the two differ. */
export function isSameSecret(a: string, b: string): boolean {
  return crypto.timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}
