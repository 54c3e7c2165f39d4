import type { Sql } from './sql.ts';

interface Pace {
  readonly nextTurnAt: number;
  readonly blockedUntil: number;
}

/** When each provider may next be called, by any process on this folder. */
export class ProviderPace {
  constructor(private readonly sql: Sql) {}

  /** Takes the next free turn and gives its time. A turn further off than `maxWaitMs` is left from a clock that was set back. */
  async takeTurn(provider: string, now: number, gapMs: number, maxWaitMs: number): Promise<number> {
    const row = await this.sql.first<{ next: number }>(
      `INSERT INTO provider_pace VALUES (?, ?, 0)
       ON CONFLICT (provider) DO UPDATE SET next_slot_at = CASE
         WHEN provider_pace.next_slot_at BETWEEN ? AND ? THEN provider_pace.next_slot_at + ?
         ELSE excluded.next_slot_at END
       RETURNING next_slot_at AS next`,
      provider,
      now + gapMs,
      now,
      now + maxWaitMs,
      gapMs,
    );
    return row ? row.next - gapMs : now;
  }

  async of(provider: string): Promise<Pace> {
    const sql =
      'SELECT next_slot_at AS "nextTurnAt", blocked_until AS "blockedUntil" FROM provider_pace WHERE provider = ?';
    return (await this.sql.first<Pace>(sql, provider)) ?? { nextTurnAt: 0, blockedUntil: 0 };
  }

  /** Never shortens a pause, unless it ends after `latest`: that one is left from a clock that was set back. */
  async block(provider: string, until: number, latest: number): Promise<void> {
    const sql = 'UPDATE provider_pace SET blocked_until = ? WHERE provider = ? AND blocked_until NOT BETWEEN ? AND ?';
    await this.sql.run(sql, until, provider, until, latest);
  }
}
