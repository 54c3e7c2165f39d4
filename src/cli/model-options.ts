import { type Command, InvalidArgumentError } from 'commander';
import { SECOND } from '../lib/time/time.ts';
import { LLM_APIS } from '../outbound/models/clients.ts';
import { DEFAULT_DAILY_TOKENS } from '../outbound/models/settings.ts';
import { readBaseUrl, setting } from './options.ts';
import { readCount, readDuration } from './quantities.ts';

/** The server closes a connection that is silent for two minutes. */
const LONGEST_TIMEOUT = 100 * SECOND;

function readTimeout(text: string): number {
  const timeout = readDuration(text);
  if (timeout > 0 && timeout <= LONGEST_TIMEOUT) return timeout;
  throw new InvalidArgumentError('Give a time of up to 100s.');
}

export function addLlmOptions(command: Command): Command {
  return command
    .addOption(
      setting('--llm-url <url>', 'a language model to write briefs; its key is WM_LLM_KEY').argParser(readBaseUrl),
    )
    .addOption(setting('--llm-model <name>', 'the model to ask it for'))
    .addOption(setting('--llm-api <api>', 'what it speaks (default: by its URL)').choices(LLM_APIS))
    .addOption(setting('--llm-timeout <time>', 'how long a reply may take (default: 45s)').argParser(readTimeout))
    .addOption(
      setting(
        '--llm-daily-tokens <n>',
        `the most it may use in a UTC day (default: ${DEFAULT_DAILY_TOKENS})`,
      ).argParser(readCount),
    );
}

export function addModelOptions(command: Command): Command {
  return command
    .addOption(setting('--model <dir>', 'a folder with another ONNX embedding model, or "none" to search by words'))
    .addOption(
      setting(
        '--embeddings-url <url>',
        'an OpenAI-compatible API to embed with; its key is WM_EMBEDDINGS_KEY',
      ).argParser(readBaseUrl),
    )
    .addOption(setting('--embeddings-model <name>', 'the model to ask that API for'));
}
