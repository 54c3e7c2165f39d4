import type { Offer } from '../../core/operation/plans.ts';
import type { Sql } from './sql.ts';
import { Table } from './table.ts';

/** One checkout link. With Stripe it stays `started`; without, the user asks and an admin decides. */
export interface Upgrade {
  readonly id: string;
  readonly linkHash: string;
  readonly userId: string;
  readonly offer: Offer;
  readonly state: 'started' | 'asked' | 'approved' | 'declined';
  readonly createdAt: number;
  readonly changedAt: number;
}

export class Upgrades {
  private readonly table: Table<Upgrade>;

  constructor(sql: Sql) {
    this.table = new Table(sql, 'upgrades', ['id', 'linkHash', 'userId', 'offer', 'state', 'createdAt', 'changedAt']);
  }

  /** False if the user has started `limit` of them after `since`. */
  addWithinLimit(upgrade: Upgrade, since: number, limit: number): Promise<boolean> {
    const condition = '(SELECT COUNT(*) FROM upgrades WHERE user_id = ? AND created_at > ?) < ?';
    return this.table.insert(upgrade, condition, upgrade.userId, since, limit);
  }

  /** The newest first. */
  of(userId: string): Promise<Upgrade[]> {
    return this.table.all('user_id = ? ORDER BY created_at DESC, id DESC', userId);
  }

  byId(id: string): Promise<Upgrade | undefined> {
    return this.table.first('id = ?', id);
  }

  byLink(linkHash: string): Promise<Upgrade | undefined> {
    return this.table.first('link_hash = ?', linkHash);
  }

  asked(): Promise<Upgrade[]> {
    return this.table.all("state = 'asked' ORDER BY changed_at");
  }

  /** The latest decision first. */
  decided(limit: number): Promise<Upgrade[]> {
    return this.table.all("state IN ('approved', 'declined') ORDER BY changed_at DESC LIMIT ?", limit);
  }

  /** Undefined if it was not in the state `from`. */
  async move(id: string, from: Upgrade['state'], to: Upgrade['state'], now: number): Promise<Upgrade | undefined> {
    return (await this.table.update({ state: to, changedAt: now }, 'id = ? AND state = ?', id, from))[0];
  }
}
