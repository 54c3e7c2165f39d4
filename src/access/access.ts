import { mailThrough } from '../outbound/mail.ts';
import { Accounts } from './accounts.ts';
import { Billing } from './billing/billing.ts';
import { Doorkeeper } from './doorkeeper.ts';
import { Grants } from './grants.ts';
import { Keys } from './keys.ts';
import { Meter } from './meter.ts';
import { PasswordLinks } from './password-links.ts';
import { Reports } from './reports.ts';
import { Sessions } from './sessions.ts';
import type { Setup } from './setup.ts';
import { OwnWatches } from './watches.ts';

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
