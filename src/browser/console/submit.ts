import { useRef, useState } from 'preact/hooks';
import type { Arguments, Outcome } from '../ui/outcome.ts';
import { call } from './calls.ts';
import { keepSecretOf } from './webhook-secrets.tsx';

const askToStay = (event: Event): void => event.preventDefault();

/** For a submit button. On a quick server, the first click's call has ended before the second click comes. */
export function ignoreDoubleClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

interface Submitter {
  readonly isBusy: boolean;
  /** Gives undefined, and calls nothing, while an earlier call is under way. */
  submit(tool: string, args: Arguments): Promise<Outcome | undefined>;
}

/** For calls that a person starts, which may change something or spend allowance. */
export function useSubmit(writes: boolean): Submitter {
  const [isBusy, setBusy] = useState(false);
  // State would show it only after the next render.
  const isUnderWay = useRef(false);
  async function submit(tool: string, args: Arguments): Promise<Outcome | undefined> {
    if (isUnderWay.current) return undefined;
    isUnderWay.current = true;
    setBusy(true);
    // The reply may hold a secret that is given only once.
    if (writes) addEventListener('beforeunload', askToStay);
    const { outcome } = await call(tool, args);
    keepSecretOf(outcome);
    removeEventListener('beforeunload', askToStay);
    isUnderWay.current = false;
    setBusy(false);
    return outcome;
  }
  return { isBusy, submit };
}
