import { ApiError } from '../core/errors.ts';
import type { Clock } from '../core/ports/clock.ts';
import type { Log } from '../core/ports/log.ts';
import type { Routing } from '../outbound/downloads/routing.ts';
import type { SendMail } from '../outbound/mail.ts';
import type { StateStore } from '../store/state/state-store.ts';
import type { AccessSettings } from './settings.ts';

/** What the parts of `access` work with. */
export interface AccessContext {
  readonly state: StateStore;
  readonly clock: Clock;
  readonly publicUrl: string;
  readonly settings: AccessSettings;
  readonly routing: Routing;
  readonly isDemo: boolean;
  readonly log: Log;
  /** Undefined without SMTP. */
  readonly sendMail?: SendMail;
  /** For a command, which sends none itself: true unless the folder's last server had no SMTP. */
  readonly serverMaySendMail?: boolean;
}

/** An unreadable key or counter refuses the request: it is never taken as a free call. */
export function orStoreDown<T>(work: Promise<T>): Promise<T> {
  return work.catch((cause: unknown) => {
    if (cause instanceof ApiError) throw cause;
    throw new ApiError('store-down', 'Keys and limits cannot be checked just now. Try again shortly.', { cause });
  });
}
