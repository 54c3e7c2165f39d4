/** @jsxRuntime automatic @jsxImportSource preact */
import { Card, Table, Time } from '../../http/pages/markup.tsx';
import { type Page, signedIn } from '../../http/pages/page.ts';
import { pageOf } from './paging.tsx';

export const auditPage: Page = signedIn('admin', {
  async show(context) {
    const { rows, older } = await pageOf(context, (limit, offset) => context.access.state.auditLog.list(limit, offset));
    const body = (
      <Card>
        <Table
          rows={rows}
          whenEmpty="Nothing has happened yet."
          columns={{
            When: ({ at }) => <Time at={at} />,
            What: ({ action }) => action,
            Whose: ({ subject }) => subject,
            Detail: ({ detail }) => detail,
            By: ({ actor }) => actor,
            From: ({ address }) => address,
          }}
        />
        {older}
      </Card>
    );
    return { title: 'Audit log', body };
  },
});
