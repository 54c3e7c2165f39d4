import { MIN_PASSWORD_LENGTH } from '../../../access/auth/passwords.ts';
import { type Content, field, html, type Markup } from './markup.tsx';
import type { PageContext } from './page-context.ts';

export function emailField(context: PageContext, isOptional = false): Markup {
  return field('E-mail address', 'email', {
    type: 'email',
    autocomplete: 'username',
    value: context.field('email'),
    isOptional,
  });
}

export function passwordField(label = 'Password', name = 'password', isOptional = false): Markup {
  return field(label, name, { type: 'password', autocomplete: 'current-password', isOptional });
}

export function newPasswordField(): Markup {
  return field(`New password, of ${MIN_PASSWORD_LENGTH} characters or more`, 'password', {
    type: 'password',
    autocomplete: 'new-password',
    minLength: MIN_PASSWORD_LENGTH,
  });
}

/** The ways in that the operator has turned on. Each leads back to the path `next`. */
export function otherWaysIn(context: PageContext, next: string): Content {
  const { oidc, allowSignup } = context.access.settings;
  const links = [
    oidc && html`<a href="${context.link('/signin/oidc', { next })}">Sign in with ${new URL(oidc.issuer).host}</a>`,
    allowSignup && html`<a href="${context.link('/signup', { next })}">Create an account</a>`,
    html`<a href="${context.link('/forgot')}">Forgotten your password?</a>`,
  ];
  return html`<p class="ways">${links}</p>`;
}
