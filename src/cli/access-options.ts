import { type Command, InvalidArgumentError } from 'commander';
import { type AccessSettings, DEFAULT_ACCESS_SETTINGS } from '../access/settings.ts';
import { UsageError } from '../core/errors.ts';
import { OFFER_NAMES } from '../core/operation/plans.ts';
import { isLoopbackUrl } from '../lib/addresses.ts';
import { webUrl } from '../lib/text/text.ts';
import { listSetting, setting } from './options.ts';
import { countOrNull, readCount } from './quantities.ts';

const COUNTS = {
  '--sources-per-minute': 'anonymous get_sources calls from one address',
  '--authorize-per-minute': 'consent pages, and answers to them, from one address',
  '--token-per-minute': 'token requests from one address',
  '--register-per-minute': 'client registrations from one address',
  '--max-grants': 'connected clients of one account; one more, once signed in, ends the oldest',
  '--refresh-grace-minutes': 'how long a used refresh token still works',
  '--anonymous-reports-per-hour': 'reports from one address, without a paid plan',
  '--account-reports-per-day': 'reports from one paid account',
  '--site-reports-per-day': 'reports from everyone together',
};

function readWebUrl(text: string): string {
  if (webUrl(text)) return text.trim();
  throw new InvalidArgumentError('Give an http(s) URL.');
}

function readIssuer(text: string): string {
  const url = new URL(readWebUrl(text));
  if (url.protocol === 'https:' || isLoopbackUrl(url)) return text.trim();
  throw new InvalidArgumentError('Give an https URL.');
}

function readCallback(text: string): string {
  const url = URL.parse(text);
  if (url?.host && !url.hash && !url.username && !/^(http|javascript|data|file|blob):$/.test(url.protocol)) return text;
  throw new InvalidArgumentError("Give a whole https URI, or one with an app's own scheme. It may end in /*.");
}

function readPrice(text: string): string {
  const [plan, price] = text.split('=');
  if (price && OFFER_NAMES.some((offer) => offer === plan)) return text;
  throw new InvalidArgumentError(`Give PLAN=PRICE_ID. The plans are ${OFFER_NAMES.join(', ')}.`);
}

/** Those that `serve` and `demo` share. */
export function addAccessOptions(command: Command): Command {
  command
    .optionsGroup('Access:')
    .addOption(setting('--allow-signup', 'let anyone create a free account'))
    .addOption(
      listSetting(
        '--allow-callback <uris>',
        'more OAuth callbacks to accept; a final /* is one path segment',
        readCallback,
      ),
    )
    .addOption(setting('--allow-private-webhooks', "let accounts' webhooks reach private addresses, and plain http"))
    .addOption(setting('--hide-iss-support', 'do not advertise the iss parameter, which some clients lose'))
    .addOption(setting('--terms-url <url>', 'your terms of use (default: the page at /terms)').argParser(readWebUrl))
    .addOption(
      setting('--advisory-url <url>', 'where to report a vulnerability (default: the page at /security)').argParser(
        readWebUrl,
      ),
    );
  for (const [flag, description] of Object.entries(COUNTS)) {
    const option = setting(`${flag} <n>`, description);
    command.addOption(
      option
        .argParser((text) => countOrNull(readCount(text)) ?? Number.POSITIVE_INFINITY)
        .default(Reflect.get(DEFAULT_ACCESS_SETTINGS, option.attributeName())),
    );
  }
  return command;
}

export interface ServiceOptions {
  readonly offline?: boolean;
  readonly oidcIssuer?: string;
  readonly oidcClientId?: string;
  readonly oidcClientSecret?: string;
  readonly oidcCreateAccounts?: boolean;
  readonly oidcTrustEmail?: boolean;
  readonly smtpUrl?: string;
  readonly mailFrom?: string;
  readonly stripeKey?: string;
  readonly stripeWebhookSecret?: string;
  /** Each is `plan=price`. */
  readonly stripePrice: readonly string[];
}

/** Outside services, each of them optional. Secrets have no parser, since a parser's error would repeat them. */
export function addServiceOptions(command: Command): Command {
  return command
    .optionsGroup('Outside services (give secrets as variables, which other users cannot list):')
    .addOption(setting('--oidc-issuer <url>', 'your OpenID Connect provider').argParser(readIssuer))
    .addOption(setting('--oidc-client-id <id>', "this server's client id there"))
    .addOption(setting('--oidc-client-secret <secret>', "this server's client secret there"))
    .addOption(setting('--oidc-create-accounts', 'give a free account to anyone whom it signs in'))
    .addOption(setting('--oidc-trust-email', 'believe its addresses without email_verified'))
    .addOption(setting('--smtp-url <url>', 'smtp(s)://user:password@host:port, for notices and resets'))
    .addOption(setting('--mail-from <address>', 'the sender of those'))
    .addOption(setting('--stripe-key <key>', "Stripe's secret key, to sell plans"))
    .addOption(setting('--stripe-webhook-secret <secret>', 'the signing secret of /api/billing/stripe'))
    .addOption(listSetting('--stripe-price <plan=id>', 'the plans for sale, and their prices', readPrice));
}

function requireTogether(options: Record<string, unknown>): void {
  const missing = Object.keys(options).filter((flag) => !options[flag]);
  if (missing.length === 0 || missing.length === Object.keys(options).length) return;
  throw new UsageError(`${Object.keys(options).join(', ')} go together. Give ${missing.join(' and ')} too.`);
}

export function serviceSettings(options: ServiceOptions): Pick<AccessSettings, 'oidc' | 'mail' | 'stripe'> {
  const { oidcIssuer: issuer, oidcClientId: clientId, smtpUrl, mailFrom: from, stripePrice } = options;
  const { stripeKey: key, stripeWebhookSecret: webhookSecret } = options;
  requireTogether({ '--oidc-issuer': issuer, '--oidc-client-id': clientId });
  requireTogether({ '--smtp-url': smtpUrl, '--mail-from': from });
  requireTogether({
    '--stripe-key': key,
    '--stripe-webhook-secret': webhookSecret,
    '--stripe-price': stripePrice.length,
  });
  if (smtpUrl && !/^smtps?:\/\/./.test(smtpUrl))
    throw new UsageError('--smtp-url must start with smtp:// or smtps://.');
  if (key && options.offline) throw new UsageError('Stripe cannot be reached with --offline. Leave out --stripe-key.');
  const oidcPolicy = {
    clientSecret: options.oidcClientSecret,
    createsAccounts: Boolean(options.oidcCreateAccounts),
    trustsEmail: Boolean(options.oidcTrustEmail),
  };
  const prices = Object.fromEntries(stripePrice.map((pair) => pair.split('=')));
  return {
    oidc: issuer && clientId ? { issuer, clientId, ...oidcPolicy } : undefined,
    mail: smtpUrl && from ? { smtpUrl, from } : undefined,
    stripe: key && webhookSecret ? { key, webhookSecret, prices } : undefined,
  };
}
