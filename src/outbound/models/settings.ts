import { UsageError } from '../../core/errors.ts';
import { SECOND } from '../../lib/time/time.ts';
import type { Endpoint } from './clients.ts';

/** MCP clients give up after a minute. */
const DEFAULT_TIMEOUT = 45 * SECOND;
export const DEFAULT_DAILY_TOKENS = 500_000;

export interface LlmSettings extends Endpoint {
  readonly timeoutMs: number;
  /** In a UTC day, by every process on the folder together. */
  readonly dailyTokens: number;
}

export interface LlmOptions {
  readonly llmUrl?: string;
  readonly llmModel?: string;
  readonly llmApi?: LlmSettings['api'];
  readonly llmTimeout?: number;
  readonly llmDailyTokens?: number | 'unlimited';
}

export function llmSettingsOf(options: LlmOptions): LlmSettings | undefined {
  const {
    llmUrl: url,
    llmModel: name,
    llmApi,
    llmTimeout = DEFAULT_TIMEOUT,
    llmDailyTokens = DEFAULT_DAILY_TOKENS,
  } = options;
  if (!url && !name) return undefined;
  if (!url || !name) throw new UsageError('Give --llm-url and --llm-model together.');
  return {
    api: llmApi ?? (new URL(url).host === 'api.anthropic.com' ? 'anthropic' : 'openai'),
    url,
    name,
    key: process.env.WM_LLM_KEY?.trim(),
    timeoutMs: llmTimeout,
    dailyTokens: llmDailyTokens === 'unlimited' ? Number.MAX_SAFE_INTEGER : llmDailyTokens,
  };
}
