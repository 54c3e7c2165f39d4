import { isLoopbackUrl } from '../../lib/addresses.ts';

/** A final `/*` stands for one more path segment. */
const KNOWN_CALLBACKS = [
  'https://claude.ai/api/mcp/auth_callback',
  'https://claude.com/api/mcp/auth_callback',
  'cursor://anysphere.cursor-mcp/oauth/callback',
  'https://www.cursor.com/agents/mcp/oauth/callback',
  'https://vscode.dev/redirect',
  'https://insiders.vscode.dev/redirect',
  'https://chatgpt.com/connector/oauth/*',
  'https://chatgpt.com/connector_platform_oauth_redirect',
  'https://oauth-redirect.googleusercontent.com/r/*',
];

/** Undefined unless it is plain http on the user's own machine. */
function loopbackCallback(uri: string): URL | undefined {
  const url = /^[!-~]{1,500}$/.test(uri) && !/[#\\]/.test(uri) ? URL.parse(uri) : null;
  return url?.protocol === 'http:' && isLoopbackUrl(url) && !url.username && !url.password ? url : undefined;
}

function fits(uri: string, pattern: string): boolean {
  if (!pattern.endsWith('/*')) return uri === pattern;
  const stem = pattern.slice(0, -1);
  return uri.startsWith(stem) && /^\w[\w.~-]{0,199}$/.test(uri.slice(stem.length));
}

export function isAllowedCallback(uri: string, operatorCallbacks: readonly string[]): boolean {
  return (
    loopbackCallback(uri) !== undefined ||
    [...KNOWN_CALLBACKS, ...operatorCallbacks].some((pattern) => fits(uri, pattern))
  );
}

/** Exact, but for a loopback port, which a native client chooses as it signs in. */
export function isSameCallback(asked: string, registered: string): boolean {
  const [a, b] = [asked, registered].map(loopbackCallback);
  return a && b ? a.hostname === b.hostname && a.pathname + a.search === b.pathname + b.search : asked === registered;
}

/** For the consent page. */
export function describeCallback(uri: string): string {
  const url = new URL(uri);
  if (loopbackCallback(uri)) return `a program on this computer (${url.host})`;
  return url.protocol === 'https:' ? url.host : `${url.protocol}//${url.host}`;
}
