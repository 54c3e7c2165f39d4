import { planOf } from '../../../access/quota/plans.ts';
import type { Upgrade } from '../../../store/state/upgrades.ts';
import { button, type Content, hidden, section, table, time } from '../../http/pages/markup.tsx';
import { byAction, type Page, signedIn } from '../../http/pages/page.ts';
import type { PageContext } from '../../http/pages/page-context.ts';
import { planEndField, readPlanEnd } from './plan-end.tsx';
import { userLink } from './users.tsx';

const DECISIONS_SHOWN = 50;

async function row(context: PageContext, { id, userId, offer, state, changedAt }: Upgrade): Promise<Content[]> {
  const user = await context.access.state.users.byId(userId);
  const form = [
    hidden('id', id),
    planEndField(null),
    button('Approve', 'approve', 'primary'),
    button('Decline', 'decline'),
  ];
  return [
    user && userLink(context, user),
    user && planOf(user, context.access.clock()),
    offer,
    time(changedAt),
    state === 'asked' ? context.form(form, { isRow: true }) : state,
  ];
}

export const upgradesPage: Page = signedIn('admin', {
  async show(context) {
    const { upgrades } = context.access.state;
    const list = async (requests: Upgrade[], whenEmpty: string): Promise<Content> => {
      const rows = await Promise.all(requests.map((request) => row(context, request)));
      return table(['Account', 'Has now', 'Asked for', 'When', 'Decision'], rows, whenEmpty);
    };
    return {
      title: 'Upgrade requests',
      body: [
        section('Waiting', await list(await upgrades.asked(), 'No request is waiting.')),
        section('Decided', await list(await upgrades.decided(DECISIONS_SHOWN), 'No request has been decided.')),
      ],
    };
  },

  act: byAction({
    async approve(context) {
      await context.access.billing.requests.approve(context.field('id'), readPlanEnd(context), context.actor);
      return { done: 'The request is approved.' };
    },
    async decline(context) {
      await context.access.billing.requests.decline(context.field('id'), context.actor);
      return { done: 'The request is declined.' };
    },
  }),
});
