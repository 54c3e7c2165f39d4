import type { ReportDraft, ReportReceipt } from '../../core/ports/services.ts';
import type { Sql } from './sql.ts';
import { Table } from './table.ts';

export interface Report {
  readonly id: string;
  /** Of the sender and the text. */
  readonly fingerprint: string;
  readonly userId: string | null;
  readonly kind: ReportDraft['kind'];
  readonly status: ReportReceipt['status'];
  readonly summary: string;
  readonly surface: string | null;
  readonly expected: string | null;
  readonly actual: string | null;
  readonly requestId: string | null;
  readonly clientName: string | null;
  readonly createdAt: number;
}

const REPEAT = 'fingerprint = ? AND created_at > ?';

export class StoredReports {
  private readonly table: Table<Report>;

  constructor(sql: Sql) {
    this.table = new Table(sql, 'reports', [
      'id',
      'fingerprint',
      'userId',
      'kind',
      'status',
      'summary',
      'surface',
      'expected',
      'actual',
      'requestId',
      'clientName',
      'createdAt',
    ]);
  }

  findRepeat(fingerprint: string, since: number): Promise<Report | undefined> {
    return this.table.first(REPEAT, fingerprint, since);
  }

  async addUnlessRepeat(report: Partial<Report> & Pick<Report, 'fingerprint'>, since: number): Promise<void> {
    await this.table.insert(report, `NOT EXISTS (SELECT 1 FROM reports WHERE ${REPEAT})`, report.fingerprint, since);
  }

  /** The newest first. */
  list(limit: number, offset = 0): Promise<Report[]> {
    return this.table.all('TRUE ORDER BY created_at DESC, id DESC LIMIT ? OFFSET ?', limit, offset);
  }

  /** False if there is no such report. */
  async triage(id: string): Promise<boolean> {
    return (await this.table.update({ status: 'triaged' }, 'id = ?', id)).length > 0;
  }

  /** False if there is no such report. */
  async remove(id: string): Promise<boolean> {
    return (await this.table.take('id = ?', id)).length > 0;
  }
}
