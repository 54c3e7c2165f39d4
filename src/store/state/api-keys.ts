import type { Sql } from './sql.ts';
import { Table } from './table.ts';

export interface ApiKey {
  readonly id: string;
  readonly hash: string;
  /** Null for an operator key. */
  readonly userId: string | null;
  readonly label: string;
  readonly createdAt: number;
  readonly revokedAt: number | null;
}

export class ApiKeys {
  private readonly table: Table<ApiKey>;

  constructor(sql: Sql) {
    this.table = new Table(sql, 'api_keys', ['id', 'hash', 'userId', 'label', 'createdAt', 'revokedAt']);
  }

  /** False if the id is taken. */
  add(key: Omit<ApiKey, 'revokedAt'>): Promise<boolean> {
    return this.table.insert(key);
  }

  findLive(hash: string): Promise<ApiKey | undefined> {
    return this.table.first('hash = ? AND revoked_at IS NULL', hash);
  }

  byId(id: string): Promise<ApiKey | undefined> {
    return this.table.first('id = ?', id);
  }

  list(): Promise<ApiKey[]> {
    return this.table.all('TRUE ORDER BY created_at, id');
  }

  liveOf(userId: string): Promise<ApiKey[]> {
    return this.table.all('user_id = ? AND revoked_at IS NULL ORDER BY created_at, id', userId);
  }

  async revoke(id: string, now: number): Promise<void> {
    await this.table.update({ revokedAt: now }, 'id = ? AND revoked_at IS NULL', id);
  }
}
