import { planOf } from '../../../access/quota/plans.ts';
import type { Upgrade } from '../../../store/state/upgrades.ts';
import { button, type Content, hidden, section, table, time } from '../../http/pages/markup.ts';
import { byAction, type Page, signedIn } from '../../http/pages/page.ts';
import type { Visit } from '../../http/pages/page-context.ts';
import { planEndField, readPlanEnd } from './plan-end.ts';
import { userLink } from './users.ts';

const DECISIONS_SHOWN = 50;

async function row(visit: Visit, { id, userId, offer, state, changedAt }: Upgrade): Promise<Content[]> {
  const user = await visit.access.state.users.byId(userId);
  const form = [
    hidden('id', id),
    planEndField(null),
    button('Approve', 'approve', 'primary'),
    button('Decline', 'decline'),
  ];
  return [
    user && userLink(visit, user),
    user && planOf(user, visit.access.clock()),
    offer,
    time(changedAt),
    state === 'asked' ? visit.form(form, { isRow: true }) : state,
  ];
}

export const upgradesPage: Page = signedIn('admin', {
  async show(visit) {
    const { upgrades } = visit.access.state;
    const list = async (requests: Upgrade[], whenEmpty: string): Promise<Content> => {
      const rows = await Promise.all(requests.map((request) => row(visit, request)));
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
    async approve(visit) {
      await visit.access.billing.requests.approve(visit.field('id'), readPlanEnd(visit), visit.actor);
      return { done: 'The request is approved.' };
    },
    async decline(visit) {
      await visit.access.billing.requests.decline(visit.field('id'), visit.actor);
      return { done: 'The request is declined.' };
    },
  }),
});
