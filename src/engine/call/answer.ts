import { foldStatus } from '../../core/dataset/folded-status.ts';
import type { DataStatus } from '../../core/dataset/status.ts';
import type { Operation } from '../../core/operation/operation.ts';
import { exceedsBytes } from '../../lib/text/byte-size.ts';
import { project } from './projection.ts';
import { summarise } from './summary.ts';

export interface Answer {
  /** The compact JSON that the caller reads. */
  readonly json: string;
  /** `failed` is a soft error: a projection that did not work, or a result over budget. */
  readonly form: 'plain' | 'summary' | 'projection' | 'failed';
  /** Whole, where `json` may have it folded. */
  readonly status: DataStatus | undefined;
  /** Set on an answer that is given again, as the same object, so that work on it is worth keeping. */
  readonly isRepeated?: true;
}

export interface Shaping {
  readonly summary: boolean;
  readonly jmespath: string | undefined;
}

function withinBudget(answer: Answer, operation: Operation): Answer {
  if (operation.kind !== 'tool' || !exceedsBytes(answer.json, operation.budgetBytes)) return answer;
  const failure = {
    _budget_exceeded: true,
    budget_bytes: operation.budgetBytes,
    actual_bytes: Buffer.byteLength(answer.json),
    hint: 'Ask for less: add a filter, lower the limit, or pick fields with jmespath.',
  };
  return { ...answer, json: JSON.stringify(failure), form: 'failed' };
}

/** A model pays for every byte of a tool's answer. A route's reader is a program. */
function withShortStatus(value: { readonly dataStatus?: DataStatus }, { kind, input }: Operation): object {
  if (kind !== 'tool' || !value.dataStatus) return value;
  const whereWhole = 'jmespath' in input.properties ? 'jmespath "dataStatus" gives the whole.' : '_meta has the whole.';
  return { ...value, dataStatus: foldStatus(value.dataStatus, whereWhole) };
}

/** Summary, then projection, then the budget. A projection sees the whole status. */
export function shapeAnswer(
  operation: Operation,
  result: { readonly data?: object; readonly dataStatus?: DataStatus },
  { summary, jmespath }: Shaping,
): Answer {
  const status = result.dataStatus;
  const value = summary && result.data ? { ...result, data: summarise(result.data) } : result;
  if (jmespath === undefined) {
    const json = JSON.stringify(withShortStatus(value, operation));
    return withinBudget({ json, form: summary ? 'summary' : 'plain', status }, operation);
  }
  const projection = project(value, jmespath, operation.output);
  if ('failure' in projection) return { json: JSON.stringify(projection.failure), form: 'failed', status };
  return withinBudget({ json: projection.json, form: 'projection', status }, operation);
}
