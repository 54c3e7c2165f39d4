/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import { planOf } from '../../../access/quota/plans.ts';
import type { Upgrade } from '../../../store/state/upgrades.ts';
import { Button, Form, Hidden } from '../../http/pages/form.tsx';
import { Section, Table, Time } from '../../http/pages/markup.tsx';
import { byAction, type Page, signedIn } from '../../http/pages/page.ts';
import type { PageContext, PageProps } from '../../http/pages/page-context.ts';
import { PlanEndField, readPlanEnd } from './plan-end.tsx';
import { UserLink } from './users.tsx';

const DECISIONS_SHOWN = 50;

function DecisionForm({ context, id }: PageProps & { id: string }): VNode {
  return (
    <Form context={context} isRow>
      <Hidden name="id" value={id} />
      <PlanEndField until={null} />
      <Button action="approve" look="primary">
        Approve
      </Button>
      <Button action="decline">Decline</Button>
    </Form>
  );
}

async function requestTable(context: PageContext, requests: Upgrade[], whenEmpty: string): Promise<VNode> {
  const {
    state: { users },
    clock,
  } = context.access;
  const rows = await Promise.all(
    requests.map(async (request) => ({ ...request, user: await users.byId(request.userId) })),
  );
  return (
    <Table
      rows={rows}
      whenEmpty={whenEmpty}
      columns={{
        Account: ({ user }) => user && <UserLink context={context} user={user} />,
        'Has now': ({ user }) => user && planOf(user, clock()),
        'Asked for': ({ offer }) => offer,
        When: ({ changedAt }) => <Time at={changedAt} />,
        Decision: ({ id, state }) => (state === 'asked' ? <DecisionForm context={context} id={id} /> : state),
      }}
    />
  );
}

export const upgradesPage: Page = signedIn('admin', {
  async show(context) {
    const { upgrades } = context.access.state;
    const waiting = await requestTable(context, await upgrades.asked(), 'No request is waiting.');
    const decided = await requestTable(
      context,
      await upgrades.decided(DECISIONS_SHOWN),
      'No request has been decided.',
    );
    return {
      title: 'Upgrade requests',
      body: (
        <>
          <Section title="Waiting">{waiting}</Section>
          <Section title="Decided">{decided}</Section>
        </>
      ),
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
