import { raw } from 'hono/html';
import { PRODUCT } from '../../../core/version.ts';
import base from '../../../web/styles/base.css' with { type: 'text' };
import data from '../../../web/styles/data.css' with { type: 'text' };
import page from '../../../web/styles/page.css' with { type: 'text' };
import world from '../../../web/styles/world.css' with { type: 'text' };
import { type Content, html } from './markup.tsx';
import { adminTabs, navigation } from './navigation.tsx';
import type { PageContext } from './page-context.ts';
import type { ScriptName } from './scripts.ts';

const STYLE = base + data + page + world;
const STYLE_HASH = Bun.CryptoHasher.hash('sha256', STYLE, 'base64');

/** There is no `form-action`, because browsers apply it to the redirect that ends a consent form. */
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src data:; base-uri 'none'; frame-ancestors 'none'`;

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#3274ee" stroke-width="1.8"><circle cx="12" cy="12" r="10"/><ellipse cx="12" cy="12" rx="4.3" ry="10"/><path d="M2 12h20"/><circle cx="19" cy="5" r="3.4" fill="#f07a24" stroke="none"/></svg>';
const LOGO_URL = `data:image/svg+xml,${encodeURIComponent(LOGO)}`;

export interface Screen {
  readonly title: string;
  /** A sentence under the title. */
  readonly lede?: Content;
  readonly body: Content;
  /** For a page that is one small form. */
  readonly isNarrow?: boolean;
  /** A page without one may run no script at all. The console's script draws the whole page, its heading too. */
  readonly script?: Extract<ScriptName, 'console' | 'copy'>;
}

export function pageHeaders(script?: Screen['script']): Record<string, string> {
  return {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'content-security-policy': script ? `${POLICY}; script-src 'self'; connect-src 'self'` : POLICY,
    'x-frame-options': 'DENY',
    // A one-time link is in the URL. `no-referrer` would blank the Origin of our own forms.
    'referrer-policy': 'same-origin',
  };
}

export async function layOut(
  { title, lede, body, isNarrow, script }: Screen,
  context: PageContext,
  message: Content,
): Promise<string> {
  const heading = html`<div class="heading"><h1>${title}</h1>${lede && html`<p class="muted">${lede}</p>`}</div>`;
  return String(
    await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="${LOGO_URL}">
<title>${title} · ${PRODUCT}</title>
<style>${raw(STYLE)}</style>
${script && html`<script defer src="${context.link(`/assets/${script}.js`)}"></script>`}
</head>
<body>
<header>
<div class="masthead"><a class="brand quiet" href="${context.link('/')}"><img src="${LOGO_URL}" alt="">${PRODUCT}</a>${navigation(context)}</div>
${context.access.isDemo && html`<p class="demo warn"><strong>Demo.</strong> All its events and figures are invented.</p>`}
</header>
${script === 'console' ? body : html`<main class="stack ${isNarrow ? 'narrow' : ''}">${adminTabs(context)}${heading}${message}${body}</main>`}
</body>
</html>`,
  );
}
