import { useEffect, useState } from 'preact/hooks';
import { MINUTE } from '../../lib/time/time.ts';
import { SETUP } from './setup.ts';

const REFRESH_EVERY = MINUTE;
const OPENED_AT = Date.now();

const followers = new Set<(round: number) => void>();
let round = 0;

/** Has the page read again all that it shows. */
export function refresh(): void {
  round += 1;
  for (const follow of followers) follow(round);
}

// A page that is left open must not go on showing the past as the present.
const refreshIfSeen = (): unknown => document.hidden || refresh();
setInterval(refreshIfSeen, REFRESH_EVERY);
if (!SETUP.isDemo) document.addEventListener('visibilitychange', refreshIfSeen);

/** Grows each time that the page refreshes itself. */
export function useRound(): number {
  const [, follow] = useState(round);
  useEffect(() => {
    followers.add(follow);
    follow(round);
    return () => followers.delete(follow);
  }, []);
  return round;
}

/** The server's time, whatever the reader's clock is set to. The demo's stands still. */
export function serverNow(): number {
  return SETUP.isDemo ? SETUP.now : SETUP.now + Date.now() - OPENED_AT;
}
