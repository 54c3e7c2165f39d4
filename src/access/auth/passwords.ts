import { InputError } from '../../core/errors.ts';
import { newSecret } from '../../lib/hash.ts';

export const MIN_PASSWORD_LENGTH = 12;
const MAX_PASSWORD_LENGTH = 256;

/** OWASP's minimum for argon2id: 19 MiB, two passes. */
const COST = { algorithm: 'argon2id', memoryCost: 19_456, timeCost: 2 } as const;

/** Keyboards differ in how they compose an accented letter. */
const canonical = (password: string): string => password.normalize('NFKC');

export function requireFitPassword(password: string): void {
  const { length } = [...password];
  if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH) {
    throw new InputError(`A password must have from ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`);
  }
}

export function hashPassword(password: string): Promise<string> {
  requireFitPassword(password);
  return Bun.password.hash(canonical(password), COST);
}

let decoy: Promise<string> | undefined;

/** Takes as long without a hash, so that timing does not show who has an account. */
export async function verifyPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  decoy ??= hashPassword(newSecret());
  return Bun.password.verify(canonical(password), hash ?? (await decoy));
}
