import { useRef, useState } from 'preact/hooks';
import type { Arguments, Outcome } from '../ui/outcome.ts';
import { call } from './calls.ts';
import { keepSecretOf } from './webhook-secrets.tsx';

const askToStay = (event: Event): void => event.preventDefault();

let hasJustSubmitted = false;

// On a quick server the call has ended, and the page has moved, before the second click of a double click comes.
document.addEventListener(
  'click',
  (event) => {
    hasJustSubmitted &&= event.detail > 1;
    if (!hasJustSubmitted) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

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
    hasJustSubmitted = true;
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
