/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import { MIN_PASSWORD_LENGTH } from '../../../access/auth/passwords.ts';
import { Field, type FieldProps } from './form.tsx';
import type { PageProps } from './page-context.ts';

export function EmailField({ context, isOptional }: PageProps & { isOptional?: boolean }): VNode {
  return (
    <Field
      label="E-mail address"
      name="email"
      type="email"
      autocomplete="username"
      value={context.field('email')}
      isOptional={isOptional}
    />
  );
}

export function PasswordField(props: Partial<FieldProps>): VNode {
  return <Field label="Password" name="password" type="password" autocomplete="current-password" {...props} />;
}

export function NewPasswordField(): VNode {
  const label = `New password, of ${MIN_PASSWORD_LENGTH} characters or more`;
  return <PasswordField label={label} autocomplete="new-password" minLength={MIN_PASSWORD_LENGTH} />;
}

/** The ways in that the operator has turned on. Each leads back to the path `next`. */
export function OtherWaysIn({ context, next }: PageProps & { next: string }): VNode {
  const { oidc, allowSignup } = context.access.settings;
  return (
    <p class="ways">
      {oidc && <a href={context.link('/signin/oidc', { next })}>Sign in with {new URL(oidc.issuer).host}</a>}
      {allowSignup && <a href={context.link('/signup', { next })}>Create an account</a>}
      <a href={context.link('/forgot')}>Forgotten your password?</a>
    </p>
  );
}
