import type { ComponentChildren, VNode } from 'preact';
import type { DataStatus, DatasetState } from '../../core/dataset/status.ts';
import { NO_DATA } from '../../core/errors.ts';
import type { Failure } from './outcome.ts';
import { Link, Message, Notice } from './parts.tsx';

/** The first that any source is in explains why there is nothing. */
const ABSENCES: readonly (readonly [DatasetState, string])[] = [
  ['failed', 'Its sources have failed'],
  ['pending', 'Its sources have not been collected yet'],
  ['unconfigured', 'Its sources are not set up'],
];

function absenceOf(status: DataStatus | undefined): string {
  if (status?.asOf) return 'The server holds nothing on this for that time';
  const [, words] = ABSENCES.find(([absence]) => status?.datasets.some(({ state }) => state === absence)) ?? [];
  return words ?? 'The server holds nothing on this';
}

interface Props {
  readonly failure: Failure;
  /** For a failure that has no words of its own. */
  readonly title?: string;
  /** A view in a host does not know its server's address. */
  readonly sourcesUrl?: string;
}

/** The server words these refusals for an agent or an operator, and at length. */
function wordsFor({ failure, title = 'No answer.', sourcesUrl }: Props): [title: string, text: ComponentChildren] {
  const { message, status, advice: { reason, recommendedPlan, upgradeUrl } = {} } = failure;
  if (message.startsWith(NO_DATA)) {
    const remedy = sourcesUrl ? <a href={sourcesUrl}>See the sources</a> : 'The Sources page of its console says more.';
    return ['No data.', [`${absenceOf(status)}, which does not mean that nothing happened. `, remedy]];
  }
  if (reason === 'upgrade-required' && recommendedPlan) {
    const plans = <Link url={upgradeUrl}>See the plans</Link>;
    return ['Not in your plan.', ['This needs a paid plan, and your account is free. ', plans]];
  }
  if (reason === 'no-account') return ['Not signed in.', 'Connect to the server again, with an account or a key.'];
  return [title, <Message key="message" text={message} />];
}

/** Says what is missing and what to do, to a person. */
export function FailureNotice(props: Props): VNode {
  const [title, text] = wordsFor(props);
  return (
    <Notice tone="warn" title={title}>
      {text}
    </Notice>
  );
}
