import type { ComponentChildren, VNode } from 'preact';
import { distinctBy } from '../../lib/collections.ts';
import { FailureNotice } from '../ui/failure.tsx';
import { Notice, Unavailable } from '../ui/parts.tsx';
import { FaultBadge, FaultNotice, Provenance } from '../ui/status.tsx';
import type { Loaded } from './calls.ts';
import { SETUP, SOURCES_URL } from './setup.ts';

function NothingCollected(): VNode {
  return (
    <Notice tone="warn" title="Nothing has been collected for this page yet, so it is no sign of calm.">
      {SETUP.isOffline ? (
        <>
          This server is offline: its operator can load a bundle with <code>worldmonitor import FILE</code>.
        </>
      ) : (
        'A new server takes some minutes to collect, and this page refreshes itself.'
      )}{' '}
      <a href={SOURCES_URL}>See the sources</a>
    </Notice>
  );
}

/** One warning for all that a page rests on. */
export function Faults({ of }: { of: readonly Loaded<unknown>[] }): VNode {
  const datasets = distinctBy(
    of.flatMap(({ status }) => status?.datasets ?? []),
    ({ id }) => id,
  );
  const isEmpty =
    datasets.some(({ state }) => state === 'pending') &&
    datasets.every(({ fetchedAt, state }) => !fetchedAt && state !== 'failed');
  if (isEmpty && of.some(({ status }) => status?.asOf)) {
    return (
      <Notice tone="warn" title="Nothing is kept from that time, so it is no sign of calm.">
        Choose a later one.
      </Notice>
    );
  }
  if (isEmpty) return <NothingCollected />;
  return (
    <>
      <HeldUp of={of} />
      <FaultNotice status={{ origin: 'live', datasets }}>
        <a href={SOURCES_URL}>See the sources</a>
      </FaultNotice>
    </>
  );
}

export function HeldUp({ of }: { of: readonly Loaded<unknown>[] }): VNode | null {
  if (!of.some(({ isHeldUp }) => isHeldUp)) return null;
  return (
    <Notice tone="warn" title="The page has asked for too much in a minute.">
      What is dimmed is still the earlier answer. It catches up by itself within a minute.
    </Notice>
  );
}

interface PanelProps<Answer> {
  readonly title: string;
  readonly note?: ComponentChildren;
  readonly look?: string;
  readonly loaded: Loaded<Answer>;
  readonly children: (answer: Answer) => ComponentChildren;
}

export function Panel<Answer>({ title, note, look = '', loaded, children }: PanelProps<Answer>): VNode {
  const { answer, failure, status, isBusy } = loaded;
  const isAwaited = answer === undefined && !failure;
  return (
    <section class={`card panel ${look}`} aria-busy={isBusy}>
      <div class="spread">
        <h2>
          {title} {!failure && <FaultBadge status={status} />}
        </h2>
        {note && !failure && <span class="facts">{note}</span>}
      </div>
      <div class="panel-body stack tight">
        {failure && <FailureNotice failure={failure} sourcesUrl={SOURCES_URL} />}
        {isAwaited && <div class="skeleton" />}
        {answer === null && <Unavailable />}
        {answer && children(answer)}
      </div>
      {status && <Provenance status={status} />}
    </section>
  );
}
