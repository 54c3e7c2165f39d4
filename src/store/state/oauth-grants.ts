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
  /** How many refresh tokens came before this one. */
  readonly generation: number;
  /** With the token itself, which is not stored, this gives the token that follows it. */
  readonly successorSeed: string | null;
}

const CONSENT = ['userId', 'keyId', 'clientId', 'clientName', 'redirectUri'] as const;

export class OAuthGrants {
  private readonly codes: Table<AuthorizationCode>;
  private readonly grants: Table<Grant>;
  private readonly tokens: Table<Token>;

  constructor(sql: Sql) {
    this.codes = new Table(sql, 'oauth_codes', ['hash', 'challenge', 'expiresAt', ...CONSENT]);
    this.grants = new Table(sql, 'oauth_grants', ['id', 'createdAt', 'lastUsedAt', 'expiresAt', ...CONSENT]);
    this.tokens = new Table(sql, 'oauth_tokens', [
      'hash',
      'grantId',
      'kind',
      'expiresAt',
      'spentAt',
      'generation',
      'successorSeed',
    ]);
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

  /** Undefined if the grant has been revoked meanwhile. A token that is there already stays as it is. */
  async addToken(token: Omit<Token, 'spentAt' | 'successorSeed'>): Promise<Token | undefined> {
    await this.tokens.insert(token, 'EXISTS (SELECT 1 FROM oauth_grants WHERE id = ?)', token.grantId);
    return this.findToken(token.hash);
  }

  /** Even if it has expired. */
  findToken(hash: string): Promise<Token | undefined> {
    return this.tokens.first('hash = ?', hash);
  }

  findLiveToken(hash: string, now: number): Promise<Token | undefined> {
    return this.tokens.first('hash = ? AND expires_at > ?', hash, now);
  }

  /** Gives the seed of the first caller. There is none if the token was spent along with another. */
  async seedSuccessor(hash: string, successorSeed: string): Promise<string | undefined> {
    await this.tokens.update({ successorSeed }, 'hash = ? AND successor_seed IS NULL AND spent_at IS NULL', hash);
    return (await this.findToken(hash))?.successorSeed ?? undefined;
  }

  /** Spends every refresh token of the grant that is not newer, so that no second chain goes on. */
  async spendUpTo({ grantId, generation }: Token, now: number): Promise<void> {
    const clause = "grant_id = ? AND kind = 'refresh' AND generation <= ? AND spent_at IS NULL";
    await this.tokens.update({ spentAt: now }, clause, grantId, generation);
  }

  /** Otherwise an old token and a copy of the database would together give the newest. */
  async forgetSeeds(grantId: string, spentBefore: number): Promise<void> {
    const clause = 'grant_id = ? AND spent_at < ? AND successor_seed IS NOT NULL';
    await this.tokens.update({ successorSeed: null }, clause, grantId, spentBefore);
  }

  async removeToken(hash: string): Promise<void> {
    await this.tokens.take('hash = ?', hash);
  }
}
