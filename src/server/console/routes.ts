import type { Access } from '../../access/access.ts';
import { RETURN_PATH } from '../../access/billing/stripe.ts';
import { type Page, pageHandler } from '../http/pages/page.ts';
import type { Routes } from '../http/request-context.ts';
import { accountPage } from './account.tsx';
import { auditPage } from './admin/audit-log.tsx';
import { reportsPage } from './admin/reports.tsx';
import { upgradesPage } from './admin/upgrades.tsx';
import { userPage, usersPage } from './admin/users.tsx';
import { apiPage } from './api-reference.tsx';
import { type Calling, callHandler } from './calls.ts';
import type { Collection } from './collection.ts';
import { connectPage } from './connect.tsx';
import { securityPage, termsPage } from './notices.tsx';
import { choosePasswordPage, firstAdminPage, forgotPage } from './passwords.tsx';
import { backFromStripePage, upgradePage } from './plan.tsx';
import { scriptedPages, scriptHandler } from './scripted-pages.tsx';
import { oidcPages, signInPage, signUpPage } from './sign-in.tsx';
import { REPAIR_PATH, sourceRepairPage } from './source-repair.tsx';
import { sourcesPage } from './sources.tsx';
import { stripeWebhook } from './stripe-webhook.ts';

export interface ConsoleOptions extends Collection, Calling {
  /** Starts `stdio` on this server's data. */
  readonly stdioCommand: readonly string[];
}

export function consoleRoutes(access: Access, options: ConsoleOptions): Routes {
  const { catalogue, dataClock, stdioCommand } = options;
  const { settings, billing } = access;
  const pages: Record<string, Page> = {
    ...scriptedPages(options, dataClock),
    '/sources': sourcesPage(options),
    [REPAIR_PATH]: sourceRepairPage(options),
    '/connect': connectPage(stdioCommand),
    '/api': apiPage(catalogue),
    '/signin': signInPage,
    ...(settings.allowSignup && { '/signup': signUpPage(access) }),
    ...(settings.oidc && oidcPages(access, settings.oidc)),
    '/setup': firstAdminPage,
    '/password': choosePasswordPage,
    '/forgot': forgotPage,
    '/account': accountPage,
    ...(billing.stripe ? { [RETURN_PATH]: backFromStripePage() } : { '/upgrade': upgradePage }),
    '/admin': { show: (context) => ({ redirect: context.link('/admin/users') }) },
    '/admin/users': usersPage,
    '/admin/user': userPage,
    '/admin/upgrades': upgradesPage,
    '/admin/reports': reportsPage,
    '/admin/audit': auditPage,
    '/terms': termsPage,
    '/security': securityPage,
  };
  return {
    ...Object.fromEntries(Object.entries(pages).map(([path, page]) => [path, pageHandler(access, page)])),
    '/console/call': callHandler(access, options),
    '/assets/console.js': scriptHandler('console'),
    '/assets/copy.js': scriptHandler('copy'),
    ...(billing.stripe && { '/api/billing/stripe': stripeWebhook(billing.stripe) }),
  };
}
