import type { ProviderRequest } from '../../core/dataset/dataset.ts';
import type { Provider } from '../../core/dataset/provider.ts';
import { ProviderError } from '../../core/errors.ts';
import { partyOf } from './provider-client.ts';

/** One part may hang by itself. Two in a row mean that the provider does. */
const MOST_IN_A_ROW = 2;

/** Keeps one run from waiting out every one of its parts at a provider that hangs. Feeds are judged by the host. */
export class Timeouts {
  /** The parts whose timeouts kept others from being asked for. */
  readonly timedOutParts = new Set<string>();
  private readonly inARow = new Map<string, string[]>();

  constructor(
    private readonly provider: Provider,
    /** The timedOutParts of the run before. They sit this one out, or two that always hang would hide all behind them. */
    private readonly passOver: readonly string[] = [],
  ) {}

  async guard<T>(request: ProviderRequest, send: () => Promise<T>): Promise<T> {
    const { id, name } = partyOf(this.provider, request);
    if (this.passOver.includes(request.name))
      throw new ProviderError(`${request.name}: not asked for, because it timed out in the run before.`);
    const hung = this.inARow.get(id) ?? [];
    if (hung.length >= MOST_IN_A_ROW) {
      for (const part of hung) this.timedOutParts.add(part);
      throw new ProviderError(`${request.name}: not asked for, because ${name} has stopped answering.`);
    }
    try {
      const result = await send();
      this.inARow.delete(id);
      return result;
    } catch (error) {
      if (error instanceof ProviderError && error.details.timedOut)
        this.inARow.set(id, [...(this.inARow.get(id) ?? []), request.name]);
      else this.inARow.delete(id);
      throw error;
    }
  }
}
