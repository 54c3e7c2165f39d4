import type { Limits } from '../../core/operation/plans.ts';
import type { Sql } from './sql.ts';

export interface PlanLimit {
  readonly plan: string;
  readonly period: keyof Limits;
  /** Null for no limit. */
  readonly calls: number | null;
}

/** Only what the operator changed; the defaults live in the code. */
export class PlanLimits {
  constructor(private readonly sql: Sql) {}

  list(): Promise<readonly PlanLimit[]> {
    return this.sql.all('SELECT plan, period, calls FROM plan_limits');
  }

  async set({ plan, period, calls }: PlanLimit): Promise<void> {
    await this.sql.run(
      'INSERT INTO plan_limits VALUES (?, ?, ?) ON CONFLICT (plan, period) DO UPDATE SET calls = excluded.calls',
      plan,
      period,
      calls,
    );
  }
}
