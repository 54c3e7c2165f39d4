import type { Authorizer } from '../../access/auth/authorizer.ts';
import type { Meter } from '../../access/quota/meter.ts';
import { DataUnavailable } from '../../core/dataset/status.ts';
import { InvalidArguments, NodeBehind } from '../../core/errors.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Clock } from '../../core/ports/clock.ts';
import { type Answer, shapeAnswer } from './answer.ts';
import { readArguments } from './arguments.ts';
import { CallContext, type CallDependencies } from './call-context.ts';
import { RecentAnswers } from './recent-answers.ts';

type Arguments = Record<string, unknown>;
type Refund = () => Promise<unknown>;

const UNCHARGED = [DataUnavailable, InvalidArguments, NodeBehind];

interface Asked {
  readonly args: Arguments;
  /** Calls that have the same one ask the same. */
  readonly question: string;
}

interface AdmittedCall extends Asked {
  readonly operation: Operation;
  readonly caller: Caller;
  readonly refund: Refund | undefined;
}

/** The one path that every tool and route takes, whichever protocol it came by. */
export class CallPath {
  private readonly recent: RecentAnswers;

  constructor(
    private readonly dependencies: CallDependencies,
    private readonly access: { readonly authorizer: Authorizer; readonly meter: Meter },
    /** The time that data is judged by. */
    private readonly clock: Clock,
  ) {
    this.recent = new RecentAnswers(dependencies.reader);
  }

  async call(operation: Operation, given: unknown, caller: Caller): Promise<Answer> {
    await this.admit(operation, caller);
    return this.perform(operation, given, caller);
  }

  /** The first half of `call`, for a route that has work of its own to do between the two. */
  admit(operation: Operation, caller: Caller): Promise<void> | undefined {
    const { authorizer } = this.access;
    if (operation.access !== 'free' && operation.access !== 'public') authorizer.requireCredential(caller);
    return authorizer.throttle(caller, operation);
  }

  async perform(operation: Operation, given: unknown, caller: Caller): Promise<Answer> {
    let asked: Asked;
    try {
      asked = this.asked(operation, given);
    } catch (error) {
      return this.softErrorFor(operation, error, caller);
    }

    const { args, question } = asked;
    const { authorizer, meter } = this.access;
    authorizer.requirePlan(caller, operation);
    const number = this.recent.nextNumber();
    const refund = operation.kind === 'tool' && operation.metered ? await meter.reserve(caller) : undefined;
    const call = { operation, args, caller, question, refund };
    try {
      const now = this.clock();
      const found = this.recent.find(question, now, number);
      if (found) return found;
      try {
        return await this.answer(call, now);
      } catch (error) {
        return await this.afterCatchingUp(error, () => this.answer(call, this.clock()));
      }
    } catch (error) {
      if (UNCHARGED.some((kind) => error instanceof kind)) await refund?.();
      throw error;
    }
  }

  /** As `perform`, without the step to JSON, and without a charge: it is for routes and the operator. */
  performUnshaped(operation: Operation, given: unknown, caller: Caller): Promise<object> {
    this.access.authorizer.requirePlan(caller, operation);
    return this.read(operation, given, caller);
  }

  /** For the server's own reading on a caller's behalf. It is not admitted, metered or shaped. */
  read(operation: Operation, given: unknown, caller: Caller): Promise<object> {
    const args = readArguments(operation.input, given, operation.maxArgumentBytes);
    this.dependencies.reader.refresh();
    const run = (): Promise<object> =>
      this.run(operation, args, this.contextFor(operation, args, caller, this.clock()));
    return run().catch((error) => this.afterCatchingUp(error, run));
  }

  /** Arguments that were answered lately, in the same words, are not checked again. */
  private asked(operation: Operation, given: unknown): Asked {
    const name = operation.kind === 'tool' ? operation.name : operation.path;
    const question = `${name} ${JSON.stringify(given)}`;
    const args = this.recent.argumentsOf(question) ?? readArguments(operation.input, given, operation.maxArgumentBytes);
    // JSON also writes null for a number that is too large, so only the checked arguments tell the two apart.
    return { args, question: question.includes('null') ? `checked ${name} ${JSON.stringify(args)}` : question };
  }

  private async afterCatchingUp<T>(error: unknown, again: () => Promise<T>): Promise<T> {
    if (!(error instanceof NodeBehind)) throw error;
    await error.catchUp();
    this.dependencies.reader.refresh();
    return again();
  }

  private async answer({ operation, args, caller, question, refund }: AdmittedCall, now: number): Promise<Answer> {
    const keep = this.recent.keeper(question);
    const context = this.contextFor(operation, args, caller, now);
    const answer = shapeAnswer(operation, await this.run(operation, args, context, refund), {
      summary:
        args.summary === true && operation.kind === 'tool' && operation.enveloped === true && !operation.hasOwnSummary,
      jmespath: args.jmespath as string | undefined,
    });
    if (context.restsOnStoredData && args.as_of === undefined && !context.foundNothing)
      keep({ args, answer, sources: context.locatedSources });
    return answer;
  }

  private contextFor(operation: Operation, args: Arguments, caller: Caller, now: number): CallContext {
    // Nothing is known of the future, and judging today's data by a later clock would call it stale.
    const asOf = typeof args.as_of === 'string' ? Math.min(Date.parse(args.as_of), now) : undefined;
    return new CallContext(this.dependencies, operation, { now, asOf }, caller);
  }

  private async run(operation: Operation, args: Arguments, context: CallContext, refund?: Refund): Promise<object> {
    const result = await operation.run(args, context);
    if (result && operation.reads.length === 0) return result;

    const dataStatus = context.dataStatus();
    if (!result || context.foundNothing) {
      if (operation.kind === 'route' && operation.whenUnavailable) return { ...operation.whenUnavailable, dataStatus };
      const hasFailed = dataStatus.datasets.some(({ state }) => state === 'failed');
      if (!(result && hasFailed && operation.kind === 'tool' && operation.reportsFailure))
        throw new DataUnavailable(dataStatus);
      await refund?.();
    }
    if (!operation.enveloped) return { ...result, dataStatus };
    const { cached_at, stale } = context.freshness();
    return { cached_at, stale, data: result, dataStatus };
  }

  private softErrorFor(operation: Operation, error: unknown, caller: Caller): Answer {
    if (!(error instanceof InvalidArguments) || operation.kind !== 'tool') throw error;
    this.dependencies.reader.refresh();
    const context = this.contextFor(operation, {}, caller, this.clock());
    const result = operation.softError?.(error.violations, context);
    if (!result) throw error;
    const dataStatus = operation.reads.length > 0 ? context.dataStatus() : undefined;
    return { json: JSON.stringify({ ...result, dataStatus }), form: 'plain', status: undefined };
  }
}
