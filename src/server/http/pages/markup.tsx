import { html } from 'hono/html';
import { toIso } from '../../../lib/time/time.ts';

export { html };

/** What `html` gives. Whatever else is put into a template is escaped, and so stays text. */
export type Markup = ReturnType<typeof html>;
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

export interface FieldOptions {
  readonly type?: 'text' | 'email' | 'password' | 'date';
  readonly value?: string | null;
  readonly autocomplete?: string;
  readonly isOptional?: boolean;
  readonly minLength?: number;
}

export function field(label: string, name: string, options: FieldOptions = {}): Markup {
  const { type = 'text', value, autocomplete = 'off', isOptional, minLength = 0 } = options;
  return html`<label>${label}<input name="${name}" type="${type}" value="${value}" autocomplete="${autocomplete}" minlength="${minLength}" ${isOptional ? '' : 'required'}></label>`;
}

export function choice(label: string, name: string, values: readonly string[], selected?: string): Markup {
  const options = values.map((value) => html`<option ${value === selected ? 'selected' : ''}>${value}</option>`);
  return html`<label>${label}<select name="${name}">${options}</select></label>`;
}

export function hidden(name: string, value: string): Markup {
  return html`<input type="hidden" name="${name}" value="${value}">`;
}

/** Sends `action`, by which a page tells its forms and buttons apart. */
export function button(label: string, action: string, style: 'plain' | 'primary' | 'danger' = 'plain'): Markup {
  return html`<button class="${style === 'plain' ? '' : style}" name="action" value="${action}">${label}</button>`;
}

export function notice(tone: 'plain' | 'good' | 'warn' | 'bad', content: Content): Markup {
  return html`<div class="notice ${tone}" role="${tone === 'bad' ? 'alert' : 'status'}">${content}</div>`;
}

export function badge(tone: 'plain' | 'accent' | 'good' | 'warn' | 'high' | 'bad', text: string): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** Its button shows only on a page that has a script. */
export function copyable(text: string): Markup {
  return html`<div class="copyable"><pre>${text}</pre><button type="button">Copy</button></div>`;
}

export function card(...content: Content[]): Markup {
  return html`<section class="card stack tight">${content}</section>`;
}

export function section(title: string, ...content: Content[]): Markup {
  return card(html`<h2>${title}</h2>`, content);
}

export function table(headings: readonly string[], rows: readonly (readonly Content[])[], whenEmpty: string): Markup {
  if (rows.length === 0) return html`<p class="muted">${whenEmpty}</p>`;
  const head = headings.map((heading) => html`<th scope="col">${heading}</th>`);
  const body = rows.map(
    (cells) =>
      html`<tr>${cells.map((cell, at) => html`<td data-heading="${headings[at]}"><div>${cell}</div></td>`)}</tr>`,
  );
  return html`<div class="scroll" tabindex="0"><table class="folding"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function time(at: number): Markup {
  const iso = toIso(at);
  return html`<time datetime="${iso}">${iso.slice(0, 16).replace('T', ' ')} UTC</time>`;
}
