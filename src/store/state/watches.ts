import type { Sql } from './sql.ts';
import { Table } from './table.ts';

export interface StoredWatch {
  readonly id: string;
  /** Null for the operator's. */
  readonly userId: string | null;
  readonly name: string;
  /** JSON. */
  readonly rule: string;
  readonly createdAt: number;
  readonly firstCursor: string;
  readonly webhookUrl: string | null;
  readonly webhookSecret: string | null;
  /** How far its hits have been put in the outbox. */
  readonly cursor: string;
  /** The sources last reported as stale, as JSON. */
  readonly staleSources: string;
  /** Why it can never fire, as last reported. */
  readonly problem: string | null;
  /** The outbox holds one message, so that they arrive in order. Those after it wait in the ledger. */
  readonly outboxId: string | null;
  readonly outboxBody: string | null;
  readonly failures: number;
  readonly retryAt: number;
  readonly error: string | null;
  readonly deliveredAt: number | null;
}

type DeliveryState = Pick<StoredWatch, 'id' | 'outboxId' | 'retryAt' | 'error'>;

const OWNED = "coalesce(user_id, '') = ?";

export class StoredWatches {
  private readonly table: Table<StoredWatch>;
  private readonly deliveries: Table<DeliveryState>;

  constructor(sql: Sql) {
    this.deliveries = new Table(sql, 'watches', ['id', 'outboxId', 'retryAt', 'error']);
    this.table = new Table(sql, 'watches', [
      'id',
      'userId',
      'name',
      'rule',
      'createdAt',
      'firstCursor',
      'webhookUrl',
      'webhookSecret',
      'cursor',
      'staleSources',
      'problem',
      'outboxId',
      'outboxBody',
      'failures',
      'retryAt',
      'error',
      'deliveredAt',
    ]);
  }

  /** False if its owner has `limit` already, or one of this name. */
  add(watch: Partial<StoredWatch>, limit: number): Promise<boolean> {
    return this.table.insert(watch, `(SELECT COUNT(*) FROM watches WHERE ${OWNED}) < ?`, watch.userId ?? '', limit);
  }

  of(userId: string | null): Promise<StoredWatch[]> {
    return this.table.all(`${OWNED} ORDER BY created_at, id`, userId ?? '');
  }

  /** By id, or else by name. */
  async find(userId: string | null, asked: string): Promise<StoredWatch | undefined> {
    const by = (column: 'id' | 'name') => this.table.first(`${OWNED} AND ${column} = ?`, userId ?? '', asked);
    return (await by('id')) ?? by('name');
  }

  byId(id: string): Promise<StoredWatch | undefined> {
    return this.table.first('id = ?', id);
  }

  withWebhooks(): Promise<StoredWatch[]> {
    return this.table.all('webhook_url IS NOT NULL');
  }

  /** Without their rules, which may be long. */
  deliveryStates(): Promise<DeliveryState[]> {
    return this.deliveries.all('webhook_url IS NOT NULL');
  }

  async change(id: string, changes: Partial<StoredWatch>): Promise<void> {
    await this.table.update(changes, 'id = ?', id);
  }

  /** Unless the message has been delivered meanwhile. */
  async replaceOutbox(id: string, body: string, replacement: string | undefined): Promise<void> {
    const changes = replacement ? { outboxBody: replacement } : { outboxId: null, outboxBody: null };
    await this.table.update(changes, 'id = ? AND outbox_body = ?', id, body);
  }

  async remove(id: string): Promise<void> {
    await this.table.take('id = ?', id);
  }
}
