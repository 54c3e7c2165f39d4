import { planOf } from '../../../access/quota/plans.ts';
import { InputError } from '../../../core/errors.ts';
import { ACCOUNT_PLANS, type AccountPlan } from '../../../core/operation/plans.ts';
import type { User } from '../../../store/state/users.ts';
import {
  badge,
  button,
  type Content,
  choice,
  field,
  hidden,
  html,
  section,
  table,
  time,
} from '../../http/pages/markup.tsx';
import { byAction, type Page, signedIn } from '../../http/pages/page.ts';
import type { PageContext, SignedInPageContext } from '../../http/pages/page-context.ts';
import { planEndField, readPlanEnd } from './plan-end.tsx';

function readPlan(context: SignedInPageContext): AccountPlan {
  const plan = ACCOUNT_PLANS.find((name) => name === context.field('plan'));
  if (!plan) throw new InputError(`The plans are ${ACCOUNT_PLANS.join(', ')}.`);
  return plan;
}

const chosenUser = (context: SignedInPageContext): Promise<User> =>
  context.access.accounts.named(context.field('email'));

/** So that the last admin cannot lock everyone out. */
async function otherUser(context: SignedInPageContext): Promise<User> {
  const user = await chosenUser(context);
  if (user.id === context.user.id) throw new InputError('Another admin must do that to your account.');
  return user;
}

export function userLink(context: PageContext, { email, verifiedAt }: User): Content {
  return html`<a href="${context.link('/admin/user', { email })}">${email}</a> ${verifiedAt === null && badge('warn', 'Unverified')}`;
}

export const usersPage: Page = signedIn('admin', {
  async show(context) {
    const { state, clock } = context.access;
    const rows = (await state.users.list()).map((user) => [
      userLink(context, user),
      planOf(user, clock()),
      user.disabledAt === null ? user.role : 'disabled',
      user.joinedBy,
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
        section('Invite someone', context.form(invitation, { isRow: true })),
        section('Accounts', table(['Account', 'Plan', 'Role', 'Added by', 'Added'], rows, 'There are no accounts.')),
      ],
    };
  },

  async act(context) {
    const { access, actor } = context;
    const user = await access.accounts.add({ email: context.field('email'), plan: readPlan(context) }, actor);
    const renamed = user.displaced ? ` An unverified account had the address, and is now ${user.displaced}.` : '';
    return {
      done: `Give ${user.email} this link to choose a password. It works once, within 7 days.${renamed}`,
      secret: await access.links.forUser(user, actor, 'invitation'),
    };
  },
});

export const userPage: Page = signedIn('admin', {
  async show(context) {
    const user = await chosenUser(context);
    const form = (...content: Content[]): Content =>
      context.form([hidden('email', user.email), content], { isRow: true });
    const hasLapsed = user.planUntil !== null && user.planUntil <= context.access.clock();
    return {
      title: user.email,
      body: [
        user.verifiedAt === null &&
          section(
            'Unverified address',
            html`<p>Whoever signed up has not shown that this address is theirs. Verify it only if its owner has told you that the account is theirs. Otherwise invite the owner, who gets a new account.</p>`,
            form(button('Verify address', 'verify')),
          ),
        section(
          'Plan',
          user.billedPlan && html`<p>They also pay for ${user.billedPlan} in Stripe. The better plan applies.</p>`,
          hasLapsed && html`<p>The plan ${user.plan} ended on ${time(user.planUntil)}.</p>`,
          form(
            choice('Plan', 'plan', ACCOUNT_PLANS, hasLapsed ? 'free' : user.plan),
            planEndField(hasLapsed ? null : user.planUntil),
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
    async link(context) {
      const user = await chosenUser(context);
      return {
        done: `Give ${user.email} this link to choose a password. It works once, within 7 days, and replaces any earlier link. Using it ends their keys, sessions and connected clients.`,
        secret: await context.access.links.forUser(user, context.actor),
      };
    },
    async verify(context) {
      await context.access.accounts.verify(await chosenUser(context), context.actor);
      return { done: 'The address is verified.' };
    },
    async plan(context) {
      await context.access.accounts.setPlan(
        await chosenUser(context),
        readPlan(context),
        readPlanEnd(context),
        context.actor,
      );
      return { done: 'The plan is saved.' };
    },
    async promote(context) {
      await context.access.accounts.setRole(await otherUser(context), 'admin', context.actor);
      return { done: 'They are now an admin.' };
    },
    async demote(context) {
      await context.access.accounts.setRole(await otherUser(context), 'member', context.actor);
      return { done: 'They are now a member.' };
    },
    async disable(context) {
      await context.access.accounts.setDisabled(await otherUser(context), true, context.actor);
      return { done: 'The account is disabled.' };
    },
    async enable(context) {
      await context.access.accounts.setDisabled(await otherUser(context), false, context.actor);
      return { done: 'The account is enabled.' };
    },
    async delete(context) {
      const user = await otherUser(context);
      if (context.field('confirm').trim().toLowerCase() !== user.email)
        throw new InputError('The address does not match.');
      await context.access.accounts.delete(user, context.actor);
      return { redirect: context.link('/admin/users') };
    },
  }),
});
