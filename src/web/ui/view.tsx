import type { ComponentType, VNode } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { SECOND } from '../../lib/time/time.ts';
import { AnyShape } from './any-shape.tsx';
import { Asked } from './asked.tsx';
import { FailureNotice } from './failure.tsx';
import type { Arguments, Outcome } from './outcome.ts';
import { Blank, Notice } from './parts.tsx';
import { FaultNotice, OriginBadges, Provenance } from './status.tsx';

const PATIENCE = 30 * SECOND;

export interface ViewProps<Answer> {
  readonly answer: Answer;
  readonly input: Arguments;
}

export interface View<Answer = never> {
  readonly title: string;
  /** What this answer is about, such as a country. */
  subject?(answer: Answer): string | undefined;
  /** Arguments that the view shows in its own way, or that have no effect. The frame lists the others. */
  readonly unlisted?: readonly string[];
  readonly Body: ComponentType<ViewProps<Answer>>;
}

/** A label of a snapshot tool is null where its data cannot be read, and absent where it was not asked for. */
export interface Snapshot<Labels> {
  readonly data: { readonly [Label in keyof Labels]?: Labels[Label] | null };
}

interface FrameProps {
  readonly view: View;
  readonly outcome: Outcome;
  readonly input: Arguments;
  readonly sourcesUrl?: string;
}

/** A host need not tell a view that its call was refused. */
function Waiting(): VNode {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), PATIENCE);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Blank>{isLate ? 'No answer has come. The call may be slow, or it was refused.' : 'Waiting for the answer…'}</Blank>
  );
}

function Content({ view, outcome, input, sourcesUrl }: FrameProps): VNode {
  const [misfit] = useErrorBoundary();
  if (outcome.kind === 'waiting') return <Waiting />;
  if (outcome.kind === 'failed') return <FailureNotice failure={outcome} sourcesUrl={sourcesUrl} />;
  if (outcome.kind === 'answered' && !misfit) return <view.Body answer={outcome.answer as never} input={input} />;
  return (
    <>
      <p class="facts">
        {misfit ? 'This answer has an unusual shape' : 'This is a summary or a projection'}, so it is shown as it came.
      </p>
      <AnyShape value={outcome.answer} />
    </>
  );
}

/** What all views share: the origin and the faults above the data, and its age and sources below. */
export function ViewFrame({ heading: Heading, ...props }: FrameProps & { heading: 'h1' | 'h2' }): VNode {
  const { view, outcome, input } = props;
  const status = outcome.kind === 'waiting' ? undefined : outcome.status;
  const subject = outcome.kind === 'answered' && view.subject?.(outcome.answer as never);
  return (
    <div class="stack">
      <div class="spread">
        <Heading class="view-title">{subject ? `${view.title}: ${subject}` : view.title}</Heading>
        <OriginBadges status={status} />
      </div>
      {'answer' in outcome && (
        <>
          <Asked input={input} except={view.unlisted} />
          <FaultNotice status={status} />
        </>
      )}
      {outcome.kind === 'reshaped' && outcome.warning && <Notice tone="warn">{outcome.warning}</Notice>}
      <Content {...props} />
      {(status || 'answer' in outcome) && <Provenance status={status} />}
    </div>
  );
}
