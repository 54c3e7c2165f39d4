import { InputError } from '../../core/errors.ts';
import { newSecret, sha256 } from '../../lib/hash.ts';
import { DAY, HOUR, utcDay } from '../../lib/time/time.ts';
import type { OneTimeToken } from '../../store/state/one-time-tokens.ts';
import type { User } from '../../store/state/users.ts';
import { type Accounts, readEmail } from '../accounts/accounts.ts';
import { type Actor, audit } from '../accounts/audit.ts';
import type { AccessContext } from '../context.ts';
import { hashPassword, requireFitPassword } from './passwords.ts';

const LIFE = {
  'first-admin': DAY,
  invitation: 7 * DAY,
  reset: 7 * DAY,
  'mailed-reset': HOUR,
  'sign-up': HOUR,
} as const;
const PATHS: Partial<Record<Purpose, string>> = { 'first-admin': '/setup', 'sign-up': '/signup' };
const MAILS_PER_DAY = 3;
const DEAD_LINK = 'This link has been used, has expired or has been replaced by a newer one. Ask for a new one.';

type Purpose = keyof typeof LIFE;

/** One-time links with which a person chooses a password. A new link ends the older ones. */
export class PasswordLinks {
  constructor(
    private readonly context: Pick<AccessContext, 'state' | 'clock' | 'publicUrl' | 'sendMail'>,
    private readonly accounts: Accounts,
  ) {}

  /** Undefined once there is an admin. */
  async forFirstAdmin(): Promise<string | undefined> {
    return (await this.context.state.users.hasAdmin()) ? undefined : this.issue('first-admin');
  }

  /** Unlike a reset, an invitation keeps the keys that the operator has made for the account. */
  async forUser(user: User, actor: Actor, purpose: 'invitation' | 'reset' | 'mailed-reset' = 'reset'): Promise<string> {
    if (user.disabledAt !== null) throw new InputError(`${user.email} is disabled. Enable the account first.`);
    await audit(this.context, actor, 'password link made', user.email);
    return this.issue(purpose, { userId: user.id });
  }

  /** Does nothing, and does not say so, unless the address has an account with a password. */
  async mailReset(email: string, address: string): Promise<void> {
    const { state, sendMail, publicUrl } = this.context;
    const user = await state.users.byEmail(email);
    if (!sendMail || !user?.passwordHash || user.disabledAt !== null || !(await this.mayMail(user.email))) return;
    const link = await this.forUser(user, { name: 'reset form', address }, 'mailed-reset');
    void sendMail({
      to: user.email,
      subject: 'Choose a new worldmonitor password',
      text: `Someone asked to reset your password at ${publicUrl}. If it was you, open this link within an hour:\n\n${link}\n\nIf not, ignore this message.`,
    });
  }

  /** Only the mail says whether the address has an account. */
  async mailSignUp(typedEmail: string): Promise<void> {
    const { state, sendMail, publicUrl } = this.context;
    const email = readEmail(typedEmail);
    if (!sendMail || !(await this.mayMail(email))) return;
    const step = (await state.users.byEmail(email))?.verifiedAt
      ? `You have one already. If you have forgotten its password, go to ${publicUrl}/forgot`
      : `If it was you, open this link within an hour:\n\n${await this.issue('sign-up', { email })}`;
    void sendMail({
      to: email,
      subject: 'Your worldmonitor account',
      text: `Someone asked for an account with this address at ${publicUrl}. ${step}\n\nIf it was not you, ignore this message.`,
    });
  }

  async addressToSignUp(secret: string): Promise<string> {
    const { email } = await this.live(secret, 'sign-up');
    return email ?? '';
  }

  async signUp(secret: string, password: string, address: string): Promise<User> {
    const email = await this.addressToSignUp(secret);
    await this.spend(secret, password);
    return this.accounts.add({ email, password, joinedBy: 'sign-up' }, { name: email, address });
  }

  async requireFirstAdminLink(secret: string): Promise<void> {
    await this.live(secret, 'first-admin');
    if (await this.context.state.users.hasAdmin()) throw new InputError(DEAD_LINK);
  }

  async createFirstAdmin(secret: string, typedEmail: string, password: string, address: string): Promise<User> {
    await this.requireFirstAdminLink(secret);
    const email = readEmail(typedEmail);
    if ((await this.context.state.users.byEmail(email))?.verifiedAt) {
      throw new InputError(`${email} already has an account.`);
    }
    await this.spend(secret, password);
    return this.accounts.add({ email, password, role: 'admin', plan: 'enterprise' }, { name: email, address });
  }

  async read(secret: string): Promise<{ user: User; purpose: OneTimeToken['purpose'] }> {
    const { userId, purpose } = await this.live(secret, 'invitation', 'reset', 'mailed-reset');
    const user = userId ? await this.context.state.users.byId(userId) : undefined;
    if (!user || user.disabledAt !== null) throw new InputError(DEAD_LINK);
    return { user, purpose };
  }

  async choosePassword(secret: string, password: string, address: string): Promise<User> {
    const { user, purpose } = await this.read(secret);
    await this.spend(secret, password);
    const passwordHash = await hashPassword(password);
    const actor = { name: user.email, address };
    if (purpose === 'invitation') {
      const keys = (await this.context.state.keys.liveOf(user.id)).map(({ id }) => id);
      return this.accounts.changePassword(user, passwordHash, actor, keys);
    }
    const changed = await this.accounts.resetPassword(user, passwordHash, actor);
    if (purpose === 'mailed-reset') await this.accounts.verify(user, actor);
    return changed;
  }

  private mayMail(email: string): Promise<boolean> {
    const { state, clock } = this.context;
    return state.dailyCounts.reserve(`links:${sha256(email)}`, utcDay(clock()), MAILS_PER_DAY);
  }

  private async issue(purpose: Purpose, holder: Partial<Pick<OneTimeToken, 'userId' | 'email'>> = {}): Promise<string> {
    const { state, clock, publicUrl } = this.context;
    const secret = newSecret();
    const expiresAt = clock() + LIFE[purpose];
    await state.oneTimeTokens.add({ hash: sha256(secret), purpose, userId: null, email: null, ...holder, expiresAt });
    return `${publicUrl}${PATHS[purpose] ?? '/password'}?link=${secret}`;
  }

  private async live(secret: string, ...purposes: Purpose[]): Promise<OneTimeToken> {
    const token = await this.context.state.oneTimeTokens.findLive(sha256(secret), purposes, this.context.clock());
    if (!token) throw new InputError(DEAD_LINK);
    return token;
  }

  /** A password that is refused does not use the link up. */
  private async spend(secret: string, password: string): Promise<void> {
    requireFitPassword(password);
    if (!(await this.context.state.oneTimeTokens.spend(sha256(secret)))) throw new InputError(DEAD_LINK);
  }
}
