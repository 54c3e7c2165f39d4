import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { quote } from '../lib/text/text.ts';
import { toIso } from '../lib/time/time.ts';
import { withAccess } from './open.ts';
import { type DataOptions, dataOption, jsonOption } from './options.ts';
import { printList, printResult } from './output.ts';
import { countOrNull, readCount } from './quantities.ts';

type ListOptions = DataOptions & { readonly limit: number };

function addListing(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .option(
      '--limit <n>',
      'the most rows, or "unlimited"',
      (text) => countOrNull(readCount(text)) ?? Number.MAX_SAFE_INTEGER,
      100,
    )
    .addOption(dataOption())
    .addOption(jsonOption());
}

export function addReports(program: Command): void {
  const reports = program.command('reports').description('read what callers sent with report_issue');

  addListing(reports, 'list', 'list reports, the newest first; --json has every field').action((options: ListOptions) =>
    withAccess(options, async ({ state }) => {
      const emails = new Map((await state.users.list()).map(({ id, email }) => [id, email]));
      const rows = (await state.reports.list(options.limit)).map((report) => {
        const { id, createdAt, kind, status, userId, summary, fingerprint: _, ...details } = report;
        const from = emails.get(userId ?? '') ?? null;
        return { id, createdAt: toIso(createdAt), kind, status, from, summary, ...(options.json && details) };
      });
      printList(rows, options.json, 'There are no reports.');
    }),
  );

  for (const [name, method, description, done] of [
    ['triage', 'triage', 'mark a report as read', 'Marked'],
    ['delete', 'remove', 'delete a report', 'Deleted'],
  ] as const) {
    reports
      .command(name)
      .description(description)
      .argument('<id>')
      .addOption(dataOption())
      .action((id: string, options: DataOptions) =>
        withAccess(options, async ({ state }) => {
          if (!(await state.reports[method](id))) throw new InputError(`There is no report ${quote(id)}.`);
          printResult(`${done} ${id}.`);
        }),
      );
  }
}

export function addAudit(program: Command): void {
  addListing(program, 'audit', 'list sign-ins, grants, and key and plan changes, the newest first').action(
    (options: ListOptions) =>
      withAccess(options, async ({ state }) => {
        const rows = (await state.auditLog.list(options.limit)).map(({ id: _, at, ...entry }) => ({
          at: toIso(at),
          ...entry,
        }));
        printList(rows, options.json, 'The audit log is empty.');
      }),
  );
}
