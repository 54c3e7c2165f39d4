import { card, table, time } from '../../http/pages/markup.tsx';
import { type Page, signedIn } from '../../http/pages/page.ts';
import { pageOf } from './paging.tsx';

export const auditPage: Page = signedIn('admin', {
  async show(context) {
    const { rows, older } = await pageOf(context, (limit, offset) => context.access.state.auditLog.list(limit, offset));
    const cells = rows.map(({ at, action, subject, detail, actor, address }) => [
      time(at),
      action,
      subject,
      detail,
      actor,
      address,
    ]);
    return {
      title: 'Audit log',
      body: card(table(['When', 'What', 'Whose', 'Detail', 'By', 'From'], cells, 'Nothing has happened yet.'), older),
    };
  },
});
