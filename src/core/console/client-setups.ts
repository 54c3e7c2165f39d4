import { isLoopbackUrl } from '../../lib/addresses.ts';
import { shellWord } from '../../lib/text/text.ts';
import { PRODUCT } from '../version.ts';

export const CLIENT_IDS = ['claude', 'claude-code', 'cursor', 'vscode', 'chatgpt', 'codex'] as const;
export type ClientId = (typeof CLIENT_IDS)[number];

export interface SetupStep {
  readonly text: string;
  /** To copy. */
  readonly code: string;
}

export interface ClientSetup {
  readonly name: string;
  /** Through the server, signing in with OAuth. */
  readonly remote: SetupStep;
  /** Through `stdio`, for a client on the machine that has the data folder. */
  readonly local?: SetupStep;
}

const asJson = (value: object): string => JSON.stringify(value, null, 2);

/** `stdioCommand` is the program and its arguments. */
export function clientSetups(publicUrl: string, stdioCommand: readonly string[]): Record<ClientId, ClientSetup> {
  const url = `${publicUrl}/mcp/signin`;
  const [command, ...args] = stdioCommand;
  const line = stdioCommand.map(shellWord).join(' ');
  const isPrivate = isLoopbackUrl(new URL(url)) || !url.startsWith('https:');
  const reach = isPrivate
    ? " It connects from its maker's servers, so it needs a public https address, which this is not."
    : '';
  const inFile = (file: string, section: string, server: object): SetupStep => ({
    text: `Add this to ${file}.`,
    code: asJson({ [section]: { [PRODUCT]: server } }),
  });
  return {
    claude: {
      name: 'Claude',
      remote: { text: `Under Settings → Connectors, add a custom connector with this URL.${reach}`, code: url },
      local: inFile("Claude Desktop's claude_desktop_config.json, and restart it", 'mcpServers', { command, args }),
    },
    'claude-code': {
      name: 'Claude Code',
      remote: {
        text: 'Run this, then /mcp in Claude Code to sign in.',
        code: `claude mcp add --transport http ${PRODUCT} ${shellWord(url)}`,
      },
      local: { text: 'Run this.', code: `claude mcp add ${PRODUCT} -- ${line}` },
    },
    cursor: {
      name: 'Cursor',
      remote: inFile('~/.cursor/mcp.json', 'mcpServers', { url }),
      local: inFile('~/.cursor/mcp.json', 'mcpServers', { command, args }),
    },
    vscode: {
      name: 'VS Code',
      remote: inFile('.vscode/mcp.json', 'servers', { type: 'http', url }),
      local: inFile('.vscode/mcp.json', 'servers', { type: 'stdio', command, args }),
    },
    chatgpt: {
      name: 'ChatGPT',
      remote: { text: `In developer mode, create a connector with OAuth and this URL.${reach}`, code: url },
    },
    codex: {
      name: 'Codex',
      remote: {
        text: 'Run these.',
        code: `codex mcp add ${PRODUCT} --url ${shellWord(url)}\ncodex mcp login ${PRODUCT}`,
      },
      local: { text: 'Run this.', code: `codex mcp add ${PRODUCT} -- ${line}` },
    },
  };
}
