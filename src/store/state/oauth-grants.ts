import type { Sql } from './sql.ts';
import { Table } from './table.ts';

/** Who let which client in. One given with a key lasts only as long as that key; an operator's has no user. */
export interface Consent {
  readonly userId: string | null;
  readonly keyId: string | null;
  readonly clientId: string;
  readonly clientName: string;
  readonly redirectUri: string;
}

export interface AuthorizationCode extends Consent {
  readonly hash: string;
  readonly challenge: string;
  readonly expiresAt: number;
}

export interface Grant extends Consent {
  readonly id: string;
  readonly createdAt: number;
  readonly lastUsedAt: number;
  readonly expiresAt: number;
}

export interface Token {
  readonly hash: string;
  readonly grantId: string;
  readonly kind: 'access' | 'refresh';
  readonly expiresAt: number;
  /** When a refresh token was first used. */
  readonly spentAt: number | null;
}

const CONSENT = ['userId', 'keyId', 'clientId', 'clientName', 'redirectUri'] as const;

export class OAuthGrants {
  private readonly codes: Table<AuthorizationCode>;
  private readonly grants: Table<Grant>;
  private readonly tokens: Table<Token>;

  constructor(sql: Sql) {
    this.codes = new Table(sql, 'oauth_codes', ['hash', 'challenge', 'expiresAt', ...CONSENT]);
    this.grants = new Table(sql, 'oauth_grants', ['id', 'createdAt', 'lastUsedAt', 'expiresAt', ...CONSENT]);
    this.tokens = new Table(sql, 'oauth_tokens', ['hash', 'grantId', 'kind', 'expiresAt', 'spentAt']);
  }

  async addCode(code: AuthorizationCode): Promise<void> {
    await this.codes.insert(code);
  }

  async spendCode(hash: string, now: number): Promise<AuthorizationCode | undefined> {
    return (await this.codes.take('hash = ? AND expires_at > ?', hash, now))[0];
  }

  async add(grant: Grant): Promise<void> {
    await this.grants.insert(grant);
  }

  byId(id: string): Promise<Grant | undefined> {
    return this.grants.first('id = ?', id);
  }

  /** The newest first. */
  liveOf(userId: string, now: number): Promise<Grant[]> {
    return this.grants.all(
      `user_id = ? AND expires_at > ?
       AND NOT EXISTS (SELECT 1 FROM api_keys WHERE api_keys.id = key_id AND revoked_at IS NOT NULL)
       ORDER BY created_at DESC, id DESC`,
      userId,
      now,
    );
  }

  async change(id: string, changes: Partial<Grant>): Promise<void> {
    await this.grants.update(changes, 'id = ?', id);
  }

  /** Its tokens go with it. */
  async remove(id: string): Promise<void> {
    await this.grants.take('id = ?', id);
  }

  async removeOf(userId: string): Promise<void> {
    await this.codes.take('user_id = ?', userId);
    await this.grants.take('user_id = ?', userId);
  }

  /** False if the grant has been revoked meanwhile. */
  addToken(token: Omit<Token, 'spentAt'>): Promise<boolean> {
    return this.tokens.insert(token, 'EXISTS (SELECT 1 FROM oauth_grants WHERE id = ?)', token.grantId);
  }

  /** Even if it has expired. */
  findToken(hash: string): Promise<Token | undefined> {
    return this.tokens.first('hash = ?', hash);
  }

  findLiveToken(hash: string, now: number): Promise<Token | undefined> {
    return this.tokens.first('hash = ? AND expires_at > ?', hash, now);
  }

  /** False if it was spent already. */
  async spendToken(hash: string, now: number): Promise<boolean> {
    return (await this.tokens.update({ spentAt: now }, 'hash = ? AND spent_at IS NULL', hash)).length > 0;
  }

  async removeToken(hash: string): Promise<void> {
    await this.tokens.take('hash = ?', hash);
  }
}
