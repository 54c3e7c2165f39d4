import type { Sql } from './sql.ts';
import { Table } from './table.ts';

/** The secret in a session's cookie. Its table also holds the one-time tokens, under other purposes. */
export interface SessionToken {
  readonly hash: string;
  readonly purpose: 'session';
  readonly userId: string;
  readonly expiresAt: number;
}

export class SessionTokens {
  private readonly table: Table<SessionToken>;

  constructor(sql: Sql) {
    this.table = new Table(sql, 'passes', ['hash', 'purpose', 'userId', 'expiresAt']);
  }

  /** False if the account's password is no longer `passwordHash`, so that no session slips past a reset. */
  add(session: Omit<SessionToken, 'purpose'>, passwordHash: string | null): Promise<boolean> {
    const unchanged = "EXISTS (SELECT 1 FROM users WHERE id = ? AND coalesce(password_hash, '') = ?)";
    return this.table.insert({ ...session, purpose: 'session' }, unchanged, session.userId, passwordHash ?? '');
  }

  findLive(hash: string, now: number): Promise<SessionToken | undefined> {
    return this.table.first("purpose = 'session' AND hash = ? AND expires_at > ?", hash, now);
  }

  async remove(hash: string): Promise<void> {
    await this.table.take("purpose = 'session' AND hash = ?", hash);
  }

  async removeOf(userId: string): Promise<void> {
    await this.table.take("purpose = 'session' AND user_id = ?", userId);
  }
}
