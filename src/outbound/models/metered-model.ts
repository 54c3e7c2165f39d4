import { LRUCache } from 'lru-cache';
import type { Clock } from '../../core/ports/clock.ts';
import type { LanguageModel, NoReply, Prompt, Reply } from '../../core/ports/language-model.ts';
import { sha256 } from '../../lib/hash.ts';
import { formatCount } from '../../lib/text/text.ts';
import { describeDuration, utcDay } from '../../lib/time/time.ts';
import type { DailyCounts } from '../../store/state/daily-counts.ts';
import { CLIENTS } from './clients.ts';
import type { LlmSettings } from './settings.ts';

const SUBJECT = 'llm:tokens';
const CACHED_REPLIES = 500;
/** English has about four. The estimate errs high, and is replaced by the endpoint's own count. */
const BYTES_A_TOKEN = 3;
/** No token is this long, so more comes only from an endpoint that ignores the limit. */
const MOST_CHARACTERS_A_TOKEN = 16;
/** Local servers pass a reasoning model's thoughts on as text, without the opening tag where their template wrote it. */
const THOUGHTS = /<think>.*?(<\/think>|$)|^.*?<\/think>/gs;
/** A reasoning model's thoughts count against the limit on its reply. */
const THINKING_TOKENS = 4000;

const REMEDIES: Readonly<Record<number, string>> = {
  401: ' The operator should check WM_LLM_KEY.',
  403: ' The operator should check WM_LLM_KEY.',
  404: ' The operator should check --llm-url and --llm-model.',
};

/** An endpoint's own words are never passed on, since they may repeat the key. */
function failureOf(error: unknown): NoReply & { readonly mayBeBilled: boolean } {
  const { status } = error as { status?: unknown };
  const failure = { ok: false, kind: 'provider_error' } as const;
  if (typeof status === 'number')
    return { ...failure, reason: `The model answered HTTP ${status}.${REMEDIES[status] ?? ''}`, mayBeBilled: false };
  // Both SDKs give their connection errors a `status` that is undefined.
  if (error instanceof Error && 'status' in error)
    return { ...failure, reason: 'The model could not be reached.', mayBeBilled: false };
  return { ...failure, reason: "The model's reply could not be read.", mayBeBilled: true };
}

/** A language model behind a deadline, a cache and a daily cap. Equal prompts that overlap share one request. */
export class MeteredModel implements LanguageModel {
  readonly provider: string;
  readonly name: string;
  private readonly replies = new LRUCache<string, Reply>({ max: CACHED_REPLIES });
  private readonly pending = new Map<string, Promise<Reply | NoReply>>();
  /** Learned from the first reply that its thoughts cut off. */
  private thinks = false;

  constructor(
    private readonly settings: LlmSettings,
    private readonly counts: DailyCounts,
    private readonly clock: Clock,
    private readonly stopping?: AbortSignal,
  ) {
    this.provider = settings.api;
    this.name = settings.name;
  }

  async ask(prompt: Prompt): Promise<Reply | NoReply> {
    const key = sha256(JSON.stringify(prompt));
    const cached = this.replies.get(key);
    if (cached) return { ...cached, tokens: 0, isCached: true };
    const reply = await this.pending.getOrInsertComputed(key, () =>
      this.send(prompt).finally(() => this.pending.delete(key)),
    );
    if (reply.ok) this.replies.set(key, reply, { ttl: prompt.cacheMs });
    return reply;
  }

  private async send(
    prompt: Prompt,
    deadline = AbortSignal.timeout(this.settings.timeoutMs),
  ): Promise<Reply | NoReply> {
    const { thinks } = this;
    const maxTokens = prompt.maxTokens + (thinks ? THINKING_TOKENS : 0);
    const { api, timeoutMs, dailyTokens } = this.settings;
    const day = utcDay(this.clock());
    const reserved = Math.ceil(Buffer.byteLength(prompt.instructions + prompt.material) / BYTES_A_TOKEN) + maxTokens;
    if (!(await this.counts.reserve(SUBJECT, day, dailyTokens, reserved))) {
      const reason = `The model's cap of ${formatCount(dailyTokens)} tokens a day is reached. It resets at 00:00 UTC.`;
      return { ok: false, kind: 'spending_cap', reason };
    }

    const signal = AbortSignal.any([deadline, ...(this.stopping ? [this.stopping] : [])]);
    try {
      const {
        text,
        tokens: reported = 0,
        isCutOff,
        hasThought,
      } = await CLIENTS[api](this.settings, { ...prompt, maxTokens }, signal);
      const tokens = Number.isSafeInteger(reported) && reported > 0 ? reported : reserved;
      await this.counts.adjust(SUBJECT, day, tokens - reserved);
      const said = text.slice(0, MOST_CHARACTERS_A_TOKEN * maxTokens);
      const answer = said.replace(THOUGHTS, '');
      if (isCutOff && !thinks && (hasThought || answer !== said || answer === '')) {
        this.thinks = true;
        return await this.send(prompt, deadline);
      }
      const kept = answer.slice(0, MOST_CHARACTERS_A_TOKEN * prompt.maxTokens).trim();
      return { ok: true, text: kept, tokens, isCached: false, isCutOff };
    } catch (error) {
      // The endpoint may have done the work, so what was reserved stays spent.
      if (signal.aborted)
        return { ok: false, kind: 'timeout', reason: `The model did not answer in ${describeDuration(timeoutMs)}.` };
      const { mayBeBilled, ...failure } = failureOf(error);
      if (!mayBeBilled) await this.counts.adjust(SUBJECT, day, -reserved);
      return failure;
    }
  }
}
