import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { countryName } from '../../lib/geo/countries.ts';
import { SETUP } from './setup.ts';

/** Where in World the reader is. It is all in the address, so any state can be linked to. */
export interface Place {
  readonly country?: string;
  readonly q?: string;
  readonly as_of?: string;
}

const MOVED = 'popstate';

function here(): Place {
  const query = new URLSearchParams(location.search);
  return {
    country: query.get('country') || undefined,
    q: query.get('q') || undefined,
    as_of: query.get('as_of') || undefined,
  };
}

/** The time stays, unless the place names another. */
function addressOf(place: Place): string {
  const query = new URLSearchParams(
    Object.entries({ as_of: here().as_of, ...place }).filter((pair): pair is [string, string] => Boolean(pair[1])),
  );
  return `${SETUP.base}/${query.size > 0 ? `?${query}` : ''}`;
}

export function goTo(place: Place): void {
  history.pushState(null, '', addressOf(place));
  scrollTo(0, 0);
  dispatchEvent(new Event(MOVED));
}

/** Back then leaves the page, and does not retrace the slider. */
export function goToTime(asOf: string | undefined): void {
  history.replaceState(null, '', addressOf({ ...here(), as_of: asOf }));
  dispatchEvent(new Event(MOVED));
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useEffect(() => addEventListener(MOVED, () => setPlace(here())), []);
  return place;
}

export function PlaceLink({ to, children }: { to: Place; children: string }): VNode {
  function follow(event: MouseEvent): void {
    if (SETUP.page !== 'world' || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    goTo(to);
  }
  return (
    <a href={addressOf(to)} onClick={follow}>
      {children}
    </a>
  );
}

export function CountryLink({ code }: { code: string }): VNode {
  return <PlaceLink to={{ country: code }}>{countryName(code)}</PlaceLink>;
}
