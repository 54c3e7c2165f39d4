import type { VNode } from 'preact';
import { countryCode, countryName, countryNames } from '../../../lib/geo/countries.ts';
import { formatDay } from '../../ui/format.ts';
import { List, Message } from '../../ui/parts.tsx';
import { useAnswer } from '../calls.ts';
import { Faults, Panel } from '../panel.tsx';
import { goTo, PlaceLink } from '../place.tsx';
import { type HistoryRecord, RecordItem } from '../records.tsx';
import type { Moment } from './moment.ts';

interface Found {
  readonly records: readonly HistoryRecord[];
  readonly method: 'semantic' | 'lexical';
  readonly note?: string;
  readonly coverageStart: string | null;
}

const COUNTRIES = countryNames().sort((a, b) => a.localeCompare(b));

/** Most codes are also words ("can", "per", "AI"), so only these few count as names. */
const CODES_IN_USE = ['US', 'USA', 'UK', 'UAE', 'DRC', 'PRC'];

function countryNamed(typed: string): string | undefined {
  const letters = typed.replace(/[\s.]/g, '').toUpperCase();
  return letters.length > 3 || CODES_IN_USE.includes(letters) ? countryCode(typed) : undefined;
}

export function SearchBox({ query = '' }: { query?: string }): VNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get('q')).trim();
    const country = countryNamed(typed);
    goTo(country ? { country } : { q: typed });
  }
  return (
    <search>
      <form class="row" onSubmit={submit}>
        <input
          type="search"
          name="q"
          list="countries"
          defaultValue={query}
          autocomplete="off"
          aria-label="Search the history, or name a country"
          placeholder="An event, a name or a country"
        />
        <datalist id="countries">
          {COUNTRIES.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <button type="submit">Search</button>
      </form>
    </search>
  );
}

export function Results({ query, asOf, slider }: Moment & { query: string }): VNode {
  const found = useAnswer<Found>('search_intel_history', { query, as_of: asOf });
  const { method, coverageStart } = found.answer ?? {};
  const country = query.length <= 3 ? countryCode(query) : undefined;
  const since = coverageStart ? `, in what was recorded since ${formatDay(coverageStart)}` : '';
  return (
    <>
      <Faults of={[found]} />
      {country && (
        <p>
          {query} is also the code of a country: <PlaceLink to={{ country }}>{countryName(country)}</PlaceLink>
        </p>
      )}
      <div class="card">{slider}</div>
      <Panel
        title="Best matches"
        note={method && `By ${method === 'semantic' ? 'meaning and ' : ''}words${since}`}
        loaded={found}
      >
        {({ records, note }) => (
          <>
            <List rows={records} first={16} whenEmpty="No record matches.">
              {RecordItem}
            </List>
            {note && (
              <p class="facts">
                <Message text={note} />
              </p>
            )}
          </>
        )}
      </Panel>
    </>
  );
}
