import { planOf } from '../../access/plans.ts';
import { InputError } from '../../core/errors.ts';
import { ACCOUNT_PLANS, type AccountPlan } from '../../core/plans.ts';
import { button, type Content, choice, field, hidden, html, section, table, time } from '../../http/pages/markup.ts';
import { byAction, type Done, type Page, signedIn } from '../../http/pages/page.ts';
import type { SignedInVisit } from '../../http/pages/visit.ts';
import type { User } from '../../store/state/users.ts';
import { planEndField, readPlanEnd } from './plan-end.ts';

function readPlan(visit: SignedInVisit): AccountPlan {
  const plan = ACCOUNT_PLANS.find((name) => name === visit.field('plan'));
  if (!plan) throw new InputError(`The plans are ${ACCOUNT_PLANS.join(', ')}.`);
  return plan;
}

const chosenUser = (visit: SignedInVisit): Promise<User> => visit.access.accounts.named(visit.field('email'));

/** So that the last admin cannot lock everyone out. */
async function otherUser(visit: SignedInVisit): Promise<User> {
  const user = await chosenUser(visit);
  if (user.id === visit.user.id) throw new InputError('Another admin must do that to your account.');
  return user;
}

async function passwordLink({ access, actor }: SignedInVisit, user: User): Promise<Done> {
  const secret = await access.links.forUser(user, actor);
  return { done: `Give ${user.email} this link to choose a password. It works once, within 7 days.`, secret };
}

export const usersPage: Page = signedIn('admin', {
  async show(visit) {
    const { state, clock } = visit.access;
    const rows = (await state.users.list()).map((user) => [
      html`<a href="${visit.link('/admin/user', { email: user.email })}">${user.email}</a>`,
      planOf(user, clock()),
      user.disabledAt === null ? user.role : 'disabled',
      user.joinedBy === 'sign-up' ? 'sign-up, address unchecked' : user.joinedBy,
      time(user.createdAt),
    ]);
    const invitation = [
      field('E-mail address', 'email', { type: 'email' }),
      choice('Plan', 'plan', ACCOUNT_PLANS, 'pro'),
      button('Invite', 'invite', 'primary'),
    ];
    return {
      title: 'Users',
      body: [
        section('Invite someone', visit.form(invitation, { isRow: true })),
        section('Accounts', table(['Account', 'Plan', 'Role', 'Added by', 'Added'], rows, 'There are no accounts.')),
      ],
    };
  },

  async act(visit) {
    return passwordLink(
      visit,
      await visit.access.accounts.add({ email: visit.field('email'), plan: readPlan(visit) }, visit.actor),
    );
  },
});

export const userPage: Page = signedIn('admin', {
  async show(visit) {
    const user = await chosenUser(visit);
    const form = (...content: Content[]): Content =>
      visit.form([hidden('email', user.email), content], { isRow: true });
    return {
      title: user.email,
      body: [
        section(
          'Plan',
          user.billedPlan && html`<p>They also pay for ${user.billedPlan} in Stripe. The better plan applies.</p>`,
          form(
            choice('Plan', 'plan', ACCOUNT_PLANS, user.plan),
            planEndField(user.planUntil),
            button('Save plan', 'plan'),
          ),
        ),
        section(
          'Access',
          form(
            button('Make a password link', 'link'),
            button(user.role === 'admin' ? 'Make member' : 'Make admin', user.role === 'admin' ? 'demote' : 'promote'),
            user.disabledAt === null ? button('Disable', 'disable', 'danger') : button('Enable', 'enable'),
          ),
        ),
        section(
          'Delete',
          html`<p class="muted">This removes the account with its keys and connected clients, and cannot be undone.</p>`,
          form(field('Type the address to confirm', 'confirm'), button('Delete account', 'delete', 'danger')),
        ),
      ],
    };
  },

  act: byAction({
    link: async (visit) => passwordLink(visit, await chosenUser(visit)),
    async plan(visit) {
      await visit.access.accounts.setPlan(await chosenUser(visit), readPlan(visit), readPlanEnd(visit), visit.actor);
      return { done: 'The plan is saved.' };
    },
    async promote(visit) {
      await visit.access.accounts.setRole(await otherUser(visit), 'admin', visit.actor);
      return { done: 'They are now an admin.' };
    },
    async demote(visit) {
      await visit.access.accounts.setRole(await otherUser(visit), 'member', visit.actor);
      return { done: 'They are now a member.' };
    },
    async disable(visit) {
      await visit.access.accounts.setDisabled(await otherUser(visit), true, visit.actor);
      return { done: 'The account is disabled.' };
    },
    async enable(visit) {
      await visit.access.accounts.setDisabled(await otherUser(visit), false, visit.actor);
      return { done: 'The account is enabled.' };
    },
    async delete(visit) {
      const user = await otherUser(visit);
      if (visit.field('confirm').trim().toLowerCase() !== user.email)
        throw new InputError('The address does not match.');
      await visit.access.accounts.delete(user, visit.actor);
      return { redirect: visit.link('/admin/users') };
    },
  }),
});
