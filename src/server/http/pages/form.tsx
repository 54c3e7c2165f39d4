/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren, VNode } from 'preact';
import { randomHex } from '../../../lib/hash.ts';
import { FORM_TOKEN_FIELD, type PageProps } from './page-context.ts';

/** Tells a form that is sent again from the same form on a page that was opened again. */
const FORM_ID_FIELD = '_form';

interface FormProps extends PageProps {
  /** Where it goes, if not to the present page. */
  readonly path?: string;
  readonly isRow?: boolean;
  readonly children: ComponentChildren;
}

/** A form that only this browser can send, and only once. */
export function Form({ context, path, isRow, children }: FormProps): VNode {
  return (
    <form method="post" action={path ? context.link(path) : context.here()} class={isRow ? 'row' : undefined}>
      <Hidden name={FORM_TOKEN_FIELD} value={context.formToken()} />
      <Hidden name={FORM_ID_FIELD} value={randomHex(16)} />
      {children}
    </form>
  );
}

export function Hidden({ name, value }: { name: string; value: string }): VNode {
  return <input type="hidden" name={name} value={value} />;
}

export interface FieldProps {
  readonly label: string;
  readonly name: string;
  readonly type?: 'text' | 'email' | 'password' | 'date';
  readonly value?: string;
  readonly autocomplete?: string;
  readonly isOptional?: boolean;
  readonly minLength?: number;
}

export function Field(props: FieldProps): VNode {
  const { label, name, type = 'text', value = '', autocomplete = 'off', isOptional, minLength = 0 } = props;
  return (
    <label>
      {label}
      <input
        name={name}
        // Preact types each kind of input apart, and takes no union of them.
        type={type as 'text'}
        value={value}
        autocomplete={autocomplete}
        minLength={minLength}
        required={!isOptional}
      />
    </label>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly values: readonly string[];
  readonly selected?: string;
}

export function Choice({ label, name, values, selected }: ChoiceProps): VNode {
  return (
    <label>
      {label}
      <select name={name}>
        {values.map((value) => (
          <option selected={value === selected}>{value}</option>
        ))}
      </select>
    </label>
  );
}

interface ButtonProps {
  /** A page tells its forms and buttons apart by this field. */
  readonly action: string;
  readonly look?: 'primary' | 'danger';
  readonly children: string;
}

export function Button({ action, look, children }: ButtonProps): VNode {
  return (
    <button class={look} name="action" value={action}>
      {children}
    </button>
  );
}
