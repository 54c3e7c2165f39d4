import { button, type Content, html } from './markup.ts';
import type { Visit } from './page-context.ts';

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

function tab(visit: Visit, path: string, title: string, isHere = path === visit.exchange.url.pathname): Content {
  return html`<a href="${visit.link(path)}" aria-current="${isHere ? 'page' : 'false'}">${title}</a>`;
}

function tabs(visit: Visit, label: string, pages: Readonly<Record<string, string>>): Content {
  const links = Object.entries(pages).map(([path, title]) => tab(visit, path, title));
  return html`<nav class="tabs" aria-label="${label}">${links}</nav>`;
}

const isInAdmin = ({ exchange }: Visit): boolean => exchange.url.pathname.startsWith('/admin/');

export function navigation(visit: Visit): Content {
  const { user } = visit;
  if (!user) return visit.isGuest && tabs(visit, 'Console', CONSOLE_PAGES);
  return [
    tabs(visit, 'Console', CONSOLE_PAGES),
    html`<nav class="tabs own" aria-label="Yours">
      ${user.role === 'admin' && tab(visit, '/admin/users', 'Admin', isInAdmin(visit))}
      ${tab(visit, '/account', 'Account')}
      ${visit.form(button('Sign out', 'sign-out'), { path: '/signin' })}
    </nav>`,
  ];
}

export function adminTabs(visit: Visit): Content {
  return visit.user?.role === 'admin' && isInAdmin(visit) && tabs(visit, 'Admin', ADMIN_PAGES);
}
