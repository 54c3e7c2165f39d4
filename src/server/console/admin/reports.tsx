/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import type { Report } from '../../../store/state/reports.ts';
import { Button, Form, Hidden } from '../../http/pages/form.tsx';
import { Card, Time } from '../../http/pages/markup.tsx';
import { type Page, signedIn } from '../../http/pages/page.ts';
import type { PageContext } from '../../http/pages/page-context.ts';
import { pageOf } from './paging.tsx';

async function reportCard(context: PageContext, report: Report): Promise<VNode> {
  const { id, userId, kind, status, summary, createdAt } = report;
  const sender = userId === null ? undefined : await context.access.state.users.byId(userId);
  const details = Object.entries({
    About: report.surface,
    Expected: report.expected,
    Actual: report.actual,
    Request: report.requestId,
    Client: report.clientName,
  }).map(
    ([label, text]) =>
      text && (
        <p>
          <span class="muted">{label}:</span> {text}
        </p>
      ),
  );
  return (
    <Card>
      <h2>{summary}</h2>
      <p class="muted">
        {kind} · {status} · {sender?.email ?? 'no account'} · <Time at={createdAt} /> · <code>{id}</code>
      </p>
      {details}
      <Form context={context} isRow>
        <Hidden name="id" value={id} />
        {status !== 'triaged' && <Button action="triage">Mark as read</Button>}
        <Button action="delete" look="danger">
          Delete
        </Button>
      </Form>
    </Card>
  );
}

export const reportsPage: Page = signedIn('admin', {
  async show(context) {
    const { rows, older } = await pageOf(context, (limit, offset) => context.access.state.reports.list(limit, offset));
    const cards = await Promise.all(rows.map((report) => reportCard(context, report)));
    return {
      title: 'Reports',
      body:
        rows.length > 0 ? (
          [cards, older]
        ) : (
          <Card>
            <p class="muted">Nobody has sent a report.</p>
          </Card>
        ),
    };
  },

  async act(context) {
    const { reports } = context.access.state;
    await (context.field('action') === 'delete'
      ? reports.remove(context.field('id'))
      : reports.triage(context.field('id')));
    return { redirect: context.link('/admin/reports') };
  },
});
