import { mailThrough } from '../outbound/mail.ts';
import { Accounts } from './accounts/accounts.ts';
import { OwnWatches } from './accounts/watches.ts';
import { Doorkeeper } from './auth/authenticator.ts';
import { Grants } from './auth/grants.ts';
import { Keys } from './auth/keys.ts';
import { PasswordLinks } from './auth/password-links.ts';
import { Sessions } from './auth/sessions.ts';
import { Billing } from './billing/billing.ts';
import type { Setup } from './context.ts';
import { Meter } from './quota/meter.ts';
import { Reports } from './reports/reports.ts';

export interface Access extends Setup {
  readonly accounts: Accounts;
  readonly keys: Keys;
  readonly links: PasswordLinks;
  readonly sessions: Sessions;
  readonly grants: Grants;
  readonly doorkeeper: Doorkeeper;
  readonly meter: Meter;
  readonly billing: Billing;
  readonly reports: Reports;
  readonly watches: OwnWatches;
}

export function buildAccess(given: Omit<Setup, 'sendMail'>): Access {
  const { mail } = given.settings;
  const setup: Setup = { ...given, sendMail: mail && mailThrough(mail.smtpUrl, mail.from, given.log) };
  const keys = new Keys(setup);
  const accounts = new Accounts(setup, keys);
  const grants = new Grants(setup);
  return {
    ...setup,
    accounts,
    grants,
    keys,
    links: new PasswordLinks(setup, accounts),
    sessions: new Sessions(setup),
    doorkeeper: new Doorkeeper(setup, grants),
    meter: new Meter(setup),
    billing: new Billing(setup, accounts),
    watches: new OwnWatches(setup),
    reports: new Reports(setup),
  };
}
