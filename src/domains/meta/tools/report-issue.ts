import { Type } from '@sinclair/typebox';
import { defineRoute, defineTool, type OperationContext } from '../../../core/operation/operation.ts';
import { REPORT_KINDS, type ReportDraft, ReportReceipt } from '../../../core/ports/services.ts';
import { Choice } from '../../../core/schema.ts';

const reporting = {
  description:
    "Stores a report for this server's operator to read; there is no reply. Leave out keys and personal data. A security report only flags a problem: send details to the advisoryUrl returned.",
  input: {
    kind: Choice(REPORT_KINDS, { description: 'What is wrong.' }),
    summary: Type.String({ minLength: 1, maxLength: 300, description: 'One sentence.' }),
    surface: Type.Optional(Type.String({ maxLength: 200, description: 'The tool or route.' })),
    expected: Type.Optional(Type.String({ maxLength: 2000, description: 'What should happen.' })),
    actual: Type.Optional(Type.String({ maxLength: 2000, description: 'What happened.' })),
    requestId: Type.Optional(
      Type.String({ maxLength: 128, pattern: '^[A-Za-z0-9:_-]+$', description: 'Of the failed call.' }),
    ),
    clientName: Type.Optional(Type.String({ maxLength: 80, description: 'Client or agent.' })),
  },
  maxArgumentBytes: 24 * 1024,
  output: ReportReceipt,
  reads: [],
  run: (draft: ReportDraft, { services, caller }: OperationContext<never>): Promise<ReportReceipt> =>
    services.reports.submit(caller, draft),
};

export const reportIssue = defineTool({
  name: 'report_issue',
  toolset: 'meta',
  title: 'Report an issue',
  access: 'free',
  metered: false,
  budgetBytes: 2048,
  annotations: { readOnlyHint: false, idempotentHint: false },
  invalidParamsData: {},
  ...reporting,
});

export const submitReport = defineRoute({
  method: 'POST',
  path: '/api/feedback/v1/submit-report',
  access: 'public',
  ...reporting,
  example: { kind: 'bug', summary: 'A trial report, sent from the API reference.' },
});
