import { MIN_PASSWORD_LENGTH } from '../../../access/auth/passwords.ts';
import { type Content, field, html, type Markup } from './markup.ts';
import type { Visit } from './page-context.ts';

export function emailField(visit: Visit, isOptional = false): Markup {
  return field('E-mail address', 'email', {
    type: 'email',
    autocomplete: 'username',
    value: visit.field('email'),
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
export function otherWaysIn(visit: Visit, next: string): Content {
  const { oidc, allowSignup } = visit.access.settings;
  const links = [
    oidc && html`<a href="${visit.link('/signin/oidc', { next })}">Sign in with ${new URL(oidc.issuer).host}</a>`,
    allowSignup && html`<a href="${visit.link('/signup', { next })}">Create an account</a>`,
    html`<a href="${visit.link('/forgot')}">Forgotten your password?</a>`,
  ];
  return html`<p class="ways">${links}</p>`;
}
