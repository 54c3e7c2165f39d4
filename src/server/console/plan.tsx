import { isPaidForFamily } from '../../access/billing/billing.ts';
import { planOf } from '../../access/quota/plans.ts';
import { RateLimiter } from '../../access/quota/rate-limiter.ts';
import { InputError } from '../../core/errors.ts';
import { bestPlan, OFFERS } from '../../core/operation/plans.ts';
import { button, type Content, card, choice, hidden, html, notice, section, time } from '../http/pages/markup.tsx';
import { type Actions, type Page, signedIn } from '../http/pages/page.ts';
import type { SignedInPageContext } from '../http/pages/page-context.ts';
import { termsLink } from './notices.tsx';

export async function planSection(context: SignedInPageContext): Promise<Content> {
  const { user, access } = context;
  const { billing, clock } = access;
  const plan = planOf(user, clock());
  const offers = billing.offers.filter(
    (offer) => bestPlan([OFFERS[offer], plan]) !== plan && !isPaidForFamily(user, offer),
  );
  const request = await billing.requests.latestOf(user.id);
  const isDeclined = request?.state === 'declined' && offers.includes(request.offer);
  const isOverdue = billing.stripe && user.billedUntil !== null && user.billedUntil <= clock();
  const until = user.plan !== 'free' && user.planUntil;
  const change = [
    choice('Change to', 'offer', offers),
    button(billing.stripe ? 'Go to checkout' : 'Continue', 'upgrade'),
  ];
  return section(
    'Plan',
    html`<p>You are on <strong>${plan}</strong>. ${until && html`The plan ${user.plan} ${until > clock() ? 'ends' : 'ended'} on ${time(until)}.`}</p>`,
    request?.state === 'asked' && notice('warn', `Your request for ${request.offer} is waiting for an admin.`),
    isDeclined &&
      notice('plain', html`An admin declined your request for ${request.offer} on ${time(request.changedAt)}.`),
    isOverdue && notice('warn', `The payment for ${user.billedPlan} is overdue. Settle it under Manage billing.`),
    billing.stripe && user.stripeCustomer && context.form(button('Manage billing', 'portal'), { isRow: true }),
    offers.length > 0 && [
      html`<p class="muted">Choosing a plan accepts the ${termsLink(context)}.</p>`,
      context.form(change, { isRow: true }),
    ],
  );
}

export const planActions: Actions = {
  async upgrade(context) {
    const { billing, authenticator } = context.access;
    const offer = billing.offers.find((name) => name === context.field('offer'));
    if (!offer) throw new InputError('That plan is not on offer.');
    const caller = await authenticator.callerOf(context.user, context.exchange.address);
    return { redirect: (await billing.startUpgrade(caller, offer, true)).checkoutUrl };
  },

  async portal({ access: { billing }, user }) {
    if (!billing.stripe) throw new InputError('This server takes no payments.');
    return { redirect: await billing.stripe.portalUrl(user) };
  },
};

const RETURNS_PER_MINUTE = 10;

/** The browser may be back from Stripe before the event is, and would show the plan as it was. */
export function backFromStripePage(): Page {
  const returns = new RateLimiter();
  return signedIn('member', {
    async show(context) {
      const { access, user, exchange } = context;
      if (!returns.exceeded(user.id, RETURNS_PER_MINUTE)) {
        await access.billing.stripe?.settle(user).catch((error: unknown) => {
          exchange.logged.err = error;
        });
      }
      return { redirect: context.link('/account') };
    },
  });
}

const OUTCOMES = {
  asked: 'An admin has yet to decide. The plan then applies without signing in again.',
  approved: 'An admin has approved it.',
  declined: 'An admin has declined it.',
};

/** The link is enough, since all that it can do is ask: its holder may have a key and no password. */
export const upgradePage: Page = {
  async show(context) {
    const link = context.field('link');
    const { upgrade, user } = await context.access.billing.requests.byLink(link);
    const rest =
      upgrade.state === 'started'
        ? context.form([
            hidden('link', link),
            html`<p class="muted">An admin of this server decides, and nothing is charged. The ${termsLink(context)} apply.</p>`,
            button('Ask for this plan', 'ask', 'primary'),
          ])
        : html`<p>${OUTCOMES[upgrade.state]}</p>`;
    return {
      title: 'Ask for a plan',
      isNarrow: true,
      body: card(html`<p>The plan <strong>${upgrade.offer}</strong>, for <strong>${user.email}</strong>.</p>${rest}`),
    };
  },

  async act(context) {
    await context.access.billing.requests.ask(context.field('link'), context.exchange.address);
    return { done: 'Your request is sent.' };
  },
};
