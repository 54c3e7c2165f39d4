import type { DataStatus } from '../../core/dataset/status.ts';
import { PRODUCT, VERSION } from '../../core/version.ts';
import { isObject } from '../../lib/collections.ts';
import { parseJson } from '../../lib/text/json.ts';
import { type Arguments, type Outcome, outcomeOf } from '../ui/outcome.ts';
import { readRefusal } from './refusal.ts';

const PROTOCOL_VERSION = '2026-01-26';
const INITIALIZE_ID = 0;
const METHOD_NOT_FOUND = -32601;

interface HostContext {
  readonly theme?: 'light' | 'dark';
  readonly styles?: { readonly variables?: Readonly<Record<string, string | undefined>> };
  readonly safeAreaInsets?: Readonly<Record<'top' | 'right' | 'bottom' | 'left', number>>;
}

interface ToolResult {
  readonly content?: readonly { readonly text?: string }[];
  readonly structuredContent?: Readonly<Record<string, unknown>>;
  readonly isError?: boolean;
  readonly _meta?: { readonly 'worldmonitor/status'?: DataStatus };
}

interface Message {
  readonly jsonrpc?: string;
  readonly id?: number | string;
  readonly method?: string;
  readonly params?: HostContext & ToolResult & { readonly arguments?: Arguments; readonly reason?: string };
  readonly result?: { readonly hostContext?: HostContext };
}

function send(message: object): void {
  // A sandboxed frame cannot know its host's origin.
  parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
}

function follow({ theme, styles, safeAreaInsets: insets }: HostContext = {}): void {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value ?? null);
  if (insets) style.padding = `${insets.top}px ${insets.right}px ${insets.bottom}px ${insets.left}px`;
}

function readResult({ content, structuredContent, isError, _meta }: ToolResult, input: Arguments): Outcome {
  const status = _meta?.['worldmonitor/status'];
  const text = content?.[0]?.text ?? '';
  const answer = structuredContent ?? parseJson(text);
  if (isError || answer === undefined) return readRefusal(text || 'The tool gave nothing.', status);
  const isWrapped = structuredContent !== undefined && 'projection' in structuredContent;
  const isWhole = isObject(answer) && 'dataStatus' in answer && !input.jmespath && String(input.summary) !== 'true';
  const outcome = outcomeOf(isWrapped ? structuredContent.projection : answer, !isWhole, status);
  // A host may drop `_meta`, and the warning is then all that is left of the status.
  const warning = structuredContent?.warning ?? content?.[1]?.text;
  return outcome.kind === 'reshaped' && !outcome.status && warning ? { ...outcome, warning: String(warning) } : outcome;
}

function reportSize(): void {
  new ResizeObserver(() => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    send({ method: 'ui/notifications/size-changed', params: { height } });
  }).observe(document.documentElement, { box: 'border-box' });
}

/** A sandboxed frame cannot open a tab itself. */
function openLinksThroughHost(): void {
  let requests = INITIALIZE_ID;
  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href]');
    if (!link) return;
    event.preventDefault();
    send({ id: ++requests, method: 'ui/open-link', params: { url: link.href } });
  });
}

/** Speaks the view's side of MCP Apps, and calls `show` whenever there is something new. */
export function connectToHost(show: (outcome: Outcome, input: Arguments) => void): void {
  let input: Arguments = {};
  addEventListener('message', ({ source, data }: MessageEvent<Message | null>) => {
    if (source !== parent || data?.jsonrpc !== '2.0') return;
    const { id, method, params = {}, result } = data;
    switch (method) {
      case undefined:
        if (id !== INITIALIZE_ID || !result) return;
        follow(result.hostContext);
        send({ method: 'ui/notifications/initialized', params: {} });
        return reportSize();
      case 'ui/notifications/host-context-changed':
        return follow(params);
      case 'ui/notifications/tool-input':
        input = params.arguments ?? {};
        return;
      case 'ui/notifications/tool-result':
        return show(readResult(params, input), input);
      case 'ui/notifications/tool-cancelled':
        return show(readRefusal(params.reason || 'The call was cancelled.'), input);
      case 'ui/resource-teardown':
      case 'ping':
        return send({ id, result: {} });
      default:
        if (id !== undefined) send({ id, error: { code: METHOD_NOT_FOUND, message: 'This view has no such method.' } });
    }
  });
  openLinksThroughHost();
  const appInfo = { name: PRODUCT, version: VERSION };
  send({
    id: INITIALIZE_ID,
    method: 'ui/initialize',
    params: { appInfo, appCapabilities: {}, protocolVersion: PROTOCOL_VERSION },
  });
}
