import { button, type Content, html } from './markup.tsx';
import type { PageContext } from './page-context.ts';

const CONSOLE_PAGES = {
  '/': 'World',
  '/sources': 'Sources',
  '/try': 'Try',
  '/connect': 'Connect',
  '/api': 'API',
  '/watches': 'Watches',
};
const ADMIN_PAGES = {
  '/admin/users': 'Users',
  '/admin/upgrades': 'Upgrade requests',
  '/admin/reports': 'Reports',
  '/admin/audit': 'Audit log',
};

function tab(
  context: PageContext,
  path: string,
  title: string,
  isHere = path === context.exchange.url.pathname,
): Content {
  return html`<a href="${context.link(path)}" aria-current="${isHere ? 'page' : 'false'}">${title}</a>`;
}

function tabs(context: PageContext, label: string, pages: Readonly<Record<string, string>>): Content {
  const links = Object.entries(pages).map(([path, title]) => tab(context, path, title));
  return html`<nav class="tabs" aria-label="${label}">${links}</nav>`;
}

const isInAdmin = ({ exchange }: PageContext): boolean => exchange.url.pathname.startsWith('/admin/');

export function navigation(context: PageContext): Content {
  const { user } = context;
  if (!user) return context.isGuest && tabs(context, 'Console', CONSOLE_PAGES);
  return [
    tabs(context, 'Console', CONSOLE_PAGES),
    html`<nav class="tabs own" aria-label="Yours">
      ${user.role === 'admin' && tab(context, '/admin/users', 'Admin', isInAdmin(context))}
      ${tab(context, '/account', 'Account')}
      ${context.form(button('Sign out', 'sign-out'), { path: '/signin' })}
    </nav>`,
  ];
}

export function adminTabs(context: PageContext): Content {
  return context.user?.role === 'admin' && isInAdmin(context) && tabs(context, 'Admin', ADMIN_PAGES);
}
