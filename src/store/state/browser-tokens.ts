import type { Sql } from './sql.ts';
import { Table } from './table.ts';

/** A secret that a browser holds for a while: a session's cookie, or a one-time link. */
export interface Pass {
  readonly hash: string;
  readonly purpose: 'session' | 'first-admin' | 'invitation' | 'reset' | 'mailed-reset' | 'sign-up';
  readonly userId: string | null;
  /** Where a sign-up link was sent. There is no account yet. */
  readonly email: string | null;
  readonly expiresAt: number;
}

export class Passes {
  private readonly table: Table<Pass>;

  constructor(sql: Sql) {
    this.table = new Table(sql, 'passes', ['hash', 'purpose', 'userId', 'email', 'expiresAt']);
  }

  /** It takes the place of the earlier links for its account, its address or, with neither, the first admin. */
  async addLink(link: Pass): Promise<void> {
    const same = "purpose <> 'session' AND coalesce(user_id, '') = ? AND coalesce(email, '') = ?";
    await this.table.take(same, link.userId ?? '', link.email ?? '');
    await this.table.insert(link);
  }

  /** False if the account's password is no longer `passwordHash`, so that no session slips past a reset. */
  addSession(session: Pick<Pass, 'hash' | 'userId' | 'expiresAt'>, passwordHash: string | null): Promise<boolean> {
    const unchanged = "EXISTS (SELECT 1 FROM users WHERE id = ? AND coalesce(password_hash, '') = ?)";
    return this.table.insert({ ...session, purpose: 'session' }, unchanged, session.userId, passwordHash ?? '');
  }

  async findLive(hash: string, purposes: readonly Pass['purpose'][], now: number): Promise<Pass | undefined> {
    const pass = await this.table.first('hash = ? AND expires_at > ?', hash, now);
    return pass && purposes.includes(pass.purpose) ? pass : undefined;
  }

  /** False if it was gone already. */
  async spend(hash: string): Promise<boolean> {
    return (await this.table.take('hash = ?', hash)).length > 0;
  }

  async removeOf(userId: string): Promise<void> {
    await this.table.take('user_id = ?', userId);
  }
}
