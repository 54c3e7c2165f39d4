import { InputError } from '../../core/errors.ts';
import { bestPlan, OFFERS, type Offer } from '../../core/operation/plans.ts';
import { sha256 } from '../../lib/hash.ts';
import { DAY, utcDay } from '../../lib/time/time.ts';
import type { Upgrade } from '../../store/state/upgrades.ts';
import type { User } from '../../store/state/users.ts';
import { type Accounts, requireFutureEnd } from '../accounts/accounts.ts';
import { type Actor, audit } from '../accounts/audit.ts';
import { type AccessContext, orStoreDown } from '../context.ts';
import type { PaymentProvider } from './payment-provider.ts';

const LINK_LIFE = DAY;
const NOT_WAITING = 'That request is no longer waiting.';

type Decision = 'approved' | 'declined';

/** The account's plan may have been raised or lengthened since it asked. */
function refuseDowngrade(
  { email, plan, planUntil }: User,
  { offer }: Upgrade,
  until: number | null,
  now: number,
): void {
  const heldUntil = planUntil ?? Number.POSITIVE_INFINITY;
  const wanted = OFFERS[offer];
  const isLess = plan === wanted ? (until ?? heldUntil) < heldUntil : bestPlan([plan, wanted]) === plan;
  if (heldUntil <= now || !isLess) return;
  const end = planUntil === null ? 'with no end' : `until ${utcDay(planUntil)}`;
  throw new InputError(
    `${email} now has ${plan} ${end}, and this would give them less. Decline the request, or set the plan on their own page.`,
  );
}

/** Plans without payment: the user asks, and an admin decides. */
export class UpgradeRequests implements PaymentProvider {
  readonly nextStep =
    'Give the user checkoutUrl. There they ask for the plan, and an admin of this server decides. Nothing is charged.';

  constructor(
    private readonly context: AccessContext,
    private readonly accounts: Accounts,
  ) {}

  async settle({ id }: User): Promise<number | undefined> {
    return (await orStoreDown(this.waitingOf(id)))?.changedAt;
  }

  async checkoutUrl(_user: User, _offer: Offer, secret: string): Promise<string> {
    return `${this.context.publicUrl}/upgrade?link=${secret}`;
  }

  /** The last one that was sent, whatever came of it. */
  async latestOf(userId: string): Promise<Upgrade | undefined> {
    const sent = (await this.context.state.upgrades.of(userId)).filter(({ state }) => state !== 'started');
    return sent.toSorted((a, b) => b.changedAt - a.changedAt)[0];
  }

  async byLink(secret: string): Promise<{ upgrade: Upgrade; user: User }> {
    const { state, clock } = this.context;
    const upgrade = await state.upgrades.byLink(sha256(secret));
    const user = upgrade && (await state.users.byId(upgrade.userId));
    if (!upgrade || !user || (upgrade.state === 'started' && clock() - upgrade.createdAt > LINK_LIFE)) {
      throw new InputError('This link is unknown or has expired. Ask for a new one.');
    }
    return { upgrade, user };
  }

  /** It takes the place of the account's earlier request. */
  async ask(secret: string, address: string): Promise<void> {
    const { state, clock } = this.context;
    const { upgrade, user } = await this.byLink(secret);
    const earlier = await this.waitingOf(user.id);
    if (!(await state.upgrades.move(upgrade.id, 'started', 'asked', clock()))) return;
    if (earlier) await state.upgrades.move(earlier.id, 'asked', 'started', clock());
    await audit(this.context, { name: user.email, address }, 'upgrade asked', user.email, upgrade.offer);
  }

  async approve(id: string, until: number | null, admin: Actor): Promise<void> {
    const now = this.context.clock();
    const { upgrade, user } = await this.waiting(id);
    requireFutureEnd(until, now);
    refuseDowngrade(user, upgrade, until, now);
    await this.close(upgrade, user, 'approved', admin);
    await this.accounts.setPlan(user, OFFERS[upgrade.offer], until, admin);
  }

  async decline(id: string, admin: Actor): Promise<void> {
    const { upgrade, user } = await this.waiting(id);
    await this.close(upgrade, user, 'declined', admin);
  }

  private async waitingOf(userId: string): Promise<Upgrade | undefined> {
    return (await this.context.state.upgrades.of(userId)).find(({ state }) => state === 'asked');
  }

  private async waiting(id: string): Promise<{ upgrade: Upgrade; user: User }> {
    const { upgrades, users } = this.context.state;
    const upgrade = await upgrades.byId(id);
    const user = upgrade?.state === 'asked' ? await users.byId(upgrade.userId) : undefined;
    if (!upgrade || !user) throw new InputError(NOT_WAITING);
    return { upgrade, user };
  }

  private async close({ id, offer }: Upgrade, user: User, decision: Decision, admin: Actor): Promise<void> {
    const { state, clock, sendMail, publicUrl } = this.context;
    if (!(await state.upgrades.move(id, 'asked', decision, clock()))) throw new InputError(NOT_WAITING);
    await audit(this.context, admin, `upgrade ${decision}`, user.email, offer);
    if (user.verifiedAt === null) return;
    void sendMail?.({
      to: user.email,
      subject: `Your request for a worldmonitor plan is ${decision}`,
      text: `An admin has ${decision} your request for ${offer}. Your plan is shown at ${publicUrl}/account`,
    });
  }
}
