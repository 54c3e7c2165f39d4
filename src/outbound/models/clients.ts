import type { Prompt } from '../../core/ports/language-model.ts';

export const LLM_APIS = ['openai', 'anthropic'] as const;

export interface Endpoint {
  readonly api: (typeof LLM_APIS)[number];
  /** Its base, or the whole address of its completions. */
  readonly url: string;
  readonly name: string;
  readonly key?: string;
}

interface Completion {
  readonly text: string;
  /** In and out together, where the endpoint says. */
  readonly tokens: number | undefined;
  readonly isCutOff: boolean;
  /** The endpoint says that some tokens went on reasoning. */
  readonly hasThought: boolean;
}

type Client = (endpoint: Endpoint, prompt: Prompt, signal: AbortSignal) => Promise<Completion>;

/** A retry would be spent unseen by the cap, and a redirect could take the key to another host. */
const CLIENT_OPTIONS = { maxRetries: 0, logLevel: 'off', fetchOptions: { redirect: 'error' } } as const;
/** Local servers need no key. Without one, the SDKs would look in the environment and send what they found. */
const NO_KEY = 'none';

const openai: Client = async ({ url, name, key }, { instructions, material, maxTokens }, signal) => {
  const { default: OpenAI } = await import('openai');
  const baseURL = url.replace(/\/chat\/completions$/, '');
  const client = new OpenAI({ ...CLIENT_OPTIONS, baseURL, apiKey: key || NO_KEY, organization: null, project: null });
  // OpenAI's own reasoning models refuse the two settings that every other server expects.
  const settings =
    new URL(url).host === 'api.openai.com'
      ? { max_completion_tokens: maxTokens }
      : { max_tokens: maxTokens, temperature: 0 };
  const messages = [
    { role: 'system' as const, content: instructions },
    { role: 'user' as const, content: material },
  ];
  const { choices, usage } = await client.chat.completions.create({ model: name, messages, ...settings }, { signal });
  const [choice] = choices;
  return {
    text: choice?.message.content ?? '',
    tokens: usage?.total_tokens,
    isCutOff: choice?.finish_reason === 'length',
    // OpenAI counts the thoughts; vLLM, llama.cpp, Ollama and DeepSeek return them beside the text.
    hasThought:
      Boolean(usage?.completion_tokens_details?.reasoning_tokens) ||
      ['reasoning', 'reasoning_content'].some((field) => Reflect.get(Object(choice?.message), field)),
  };
};

const anthropic: Client = async ({ url, name, key }, { instructions, material, maxTokens }, signal) => {
  const { default: Anthropic } = await import('@anthropic-ai/sdk');
  const baseURL = url.replace(/\/v1(\/messages)?$/, '');
  const client = new Anthropic({ ...CLIENT_OPTIONS, baseURL, apiKey: key || NO_KEY, authToken: null });
  const { content, usage, stop_reason } = await client.messages.create(
    { model: name, system: instructions, messages: [{ role: 'user', content: material }], max_tokens: maxTokens },
    { signal },
  );
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    tokens: usage.input_tokens + usage.output_tokens,
    isCutOff: stop_reason === 'max_tokens',
    hasThought: content.some(({ type }) => type.endsWith('thinking')),
  };
};

/** Each loads its SDK on first use. */
export const CLIENTS: Readonly<Record<Endpoint['api'], Client>> = { openai, anthropic };
