import type { Access } from '../../access/access.ts';
import { OidcSignIn } from '../../access/auth/oidc.ts';
import { RateLimiter } from '../../access/quota/rate-limiter.ts';
import type { OidcSettings } from '../../access/settings.ts';
import { InputError, Refusal } from '../../core/errors.ts';
import { networkOf } from '../../lib/addresses.ts';
import { HOUR, MINUTE } from '../../lib/time/time.ts';
import type { User } from '../../store/state/users.ts';
import type { Screen } from '../http/pages/layout.ts';
import { button, type Content, card, hidden, html } from '../http/pages/markup.ts';
import type { Page, Redirect } from '../http/pages/page.ts';
import type { Visit } from '../http/pages/page-context.ts';
import { emailField, newPasswordField, otherWaysIn, passwordField } from '../http/pages/sign-in-fields.ts';
import { termsLink } from './notices.ts';

const SIGN_UPS_PER_HOUR = 5;
const OIDC_STARTS_PER_HOUR = 300;
const OIDC_PATIENCE = 15 * MINUTE;

/** Only a path of our own, so that a link to our sign-in cannot lead elsewhere. */
function onward(visit: Visit, next = visit.field('next')): Redirect {
  return { redirect: visit.link(/^\/(\w[!-~]*|\?[!-~]*)?$/.test(next) ? next : '/account') };
}

function hourlyLimit(limit: number, what: string): (visit: Visit) => void {
  const limiter = new RateLimiter(HOUR);
  return ({ exchange }) => {
    const rateLimit = limiter.exceeded(networkOf(exchange.address), limit);
    if (rateLimit) throw new Refusal('limit-reached', `Too many ${what} from this address. Try later.`, { rateLimit });
  };
}

export const signInPage: Page = {
  show(visit) {
    if (visit.user) return onward(visit);
    const next = visit.field('next');
    const form = visit.form([
      hidden('next', next),
      emailField(visit),
      passwordField(),
      button('Sign in', 'sign-in', 'primary'),
    ]);
    return { title: 'Sign in', isNarrow: true, body: [card(form), otherWaysIn(visit, next)] };
  },

  async act(visit) {
    if (visit.field('action') === 'sign-out') {
      await visit.signOut();
      return { redirect: visit.link('/signin') };
    }
    const { access, exchange } = visit;
    const user = await access.sessions.checkPassword(visit.field('email'), visit.field('password'), exchange.address);
    await visit.signIn(user, 'password');
    return onward(visit);
  },
};

function signUpScreen(visit: Visit, ...fields: Content[]): Screen {
  const form = visit.form([
    fields,
    newPasswordField(),
    html`<p class="muted">By creating an account you accept the ${termsLink(visit)}.</p>`,
    button('Create account', 'create', 'primary'),
  ]);
  return { title: 'Create an account', isNarrow: true, body: card(form) };
}

async function welcome(visit: Visit, user: User): Promise<Redirect> {
  await visit.access.state.users.change(user.id, { termsAcceptedAt: visit.access.clock() });
  await visit.signIn(user, 'sign-up');
  return onward(visit);
}

/** With mail, there is no account until its link is used. Without, the account is unverified. */
export function signUpPage({ accounts, links, sendMail }: Access): Page {
  const throttle = hourlyLimit(SIGN_UPS_PER_HOUR, 'sign-ups');
  return {
    async show(visit) {
      const link = visit.field('link');
      if (link) {
        const email = await links.addressToSignUp(link);
        return signUpScreen(visit, hidden('link', link), html`<p>For <strong>${email}</strong>.</p>`);
      }
      if (!sendMail) return signUpScreen(visit, hidden('next', visit.field('next')), emailField(visit));
      const form = visit.form([emailField(visit), button('Send me a link', 'send', 'primary')]);
      return { title: 'Create an account', isNarrow: true, body: card(form) };
    },

    async act(visit) {
      const [link, email, password] = [visit.field('link'), visit.field('email'), visit.field('password')];
      if (link) return welcome(visit, await links.signUp(link, password, visit.exchange.address));
      throttle(visit);
      if (sendMail) {
        await links.mailSignUp(email);
        return {
          done: 'A message is on its way, unless that address has had three today. Its link works for an hour.',
        };
      }
      const account = { email, password, joinedBy: 'sign-up', isUnverified: true } as const;
      return welcome(visit, await accounts.add(account, visit.actor));
    },
  };
}

export function oidcPages(access: Access, settings: OidcSettings): Record<string, Page> {
  const oidc = new OidcSignIn(access, settings);
  const throttle = hourlyLimit(OIDC_STARTS_PER_HOUR, 'sign-ins');
  return {
    '/signin/oidc': {
      async show(visit) {
        throttle(visit);
        const { url, secret } = await oidc.begin();
        visit.setCookie('oidc', `${secret} ${visit.field('next')}`, OIDC_PATIENCE);
        return { redirect: url };
      },
    },
    '/signin/oidc/callback': {
      async show(visit) {
        throttle(visit);
        const [secret, next = ''] = visit.cookie('oidc')?.split(' ') ?? [];
        if (!secret) throw new InputError('This sign-in was begun in another browser, or too long ago. Start again.');
        visit.setCookie('oidc', '', 0);
        await visit.signIn(await oidc.finish(visit.fields, secret, visit.exchange.address), 'single sign-on');
        return onward(visit, next);
      },
    },
  };
}
