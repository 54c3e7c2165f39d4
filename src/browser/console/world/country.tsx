import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Brief } from '../../ui/brief.tsx';
import { List } from '../../ui/parts.tsx';
import { type CountryRisk, RiskReport } from '../../views/country-risk.tsx';
import { useAnswer } from '../calls.ts';
import { Faults, Panel } from '../panel.tsx';
import { type HistoryRecord, markersOf, RecordItem } from '../records.tsx';
import { SETUP } from '../setup.ts';
import { type Moment, useDay } from './moment.ts';
import { BriefBody } from './overview.tsx';
import { Atlas, useRisks } from './risk.tsx';

const BRIEF_TOOL = 'get_country_brief';

interface Props extends Moment {
  readonly country: string;
}

function CountryBrief({ country, asOf }: Pick<Props, 'country' | 'asOf'>): VNode {
  const brief = useAnswer<Brief>(BRIEF_TOOL, { country_code: country, as_of: asOf });
  return (
    <Panel title="Brief" loaded={brief}>
      {(answer) => <BriefBody brief={answer} />}
    </Panel>
  );
}

/** Nothing spends allowance without being asked to. */
function BriefOnRequest(props: Pick<Props, 'country' | 'asOf'>): VNode {
  const [isAsked, setAsked] = useState(!SETUP.tools.some(({ name, spends }) => name === BRIEF_TOOL && spends));
  if (isAsked) return <CountryBrief {...props} />;
  return (
    <section class="card stack tight">
      <h2>Brief</h2>
      <p class="muted">A language model may write it, so it takes one call from your daily allowance.</p>
      <p>
        <button type="button" onClick={() => setAsked(true)}>
          Get the brief
        </button>
      </p>
    </section>
  );
}

export function Country({ country, asOf, round, slider }: Props): VNode {
  const risk = useAnswer<CountryRisk>('get_country_risk', { country_code: country, as_of: asOf }, round);
  const timeline = useAnswer<{ records: HistoryRecord[]; partial: boolean }>(
    'get_intel_timeline',
    { country, as_of: asOf },
    round,
  );
  const risks = useRisks(asOf, round);
  const day = useDay(asOf, round);
  const markers = markersOf(day.answer?.changes ?? []);
  const { records = [], partial } = timeline.answer ?? {};
  return (
    <>
      <Faults of={[risk, timeline, day]} />
      <div class="board">
        <Atlas slider={slider} risks={risks} markers={markers} isBusy={day.isBusy} country={country} />
        <Panel title="Risk" note="An index, not a probability" loaded={risk}>
          {(answer) => <RiskReport answer={answer} />}
        </Panel>
        <Panel title="Timeline" note={partial ? `The newest ${records.length}` : 'The newest first'} loaded={timeline}>
          {() => (
            <List rows={records} first={16} whenEmpty="No record names this country.">
              {RecordItem}
            </List>
          )}
        </Panel>
        <BriefOnRequest key={asOf} country={country} asOf={asOf} />
      </div>
    </>
  );
}
