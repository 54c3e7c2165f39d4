import type { Catalogue } from '../../core/catalogue.ts';
import { TOOLSETS } from '../../core/operation/toolsets.ts';
import { PRODUCT, VERSION } from '../../core/version.ts';
import { DESCRIPTION } from './identity.ts';
import type { Versions } from './versions.ts';

export interface Presentation {
  readonly catalogue: Catalogue;
  readonly publicUrl: string;
  readonly versions: Versions;
  readonly isDemo: boolean;
}

/** What a person or an agent sees on opening the MCP URL. */
export function guidePage({ catalogue, publicUrl, versions, isDemo }: Presentation): string {
  const tools = [...catalogue.tools.values()].map(({ name, description }) => `- \`${name}\`: ${description}`);
  const sets = TOOLSETS.map((name) => `\`${name}\``);
  return `# ${PRODUCT} ${VERSION}

${DESCRIPTION}${isDemo ? '\n\n**This server is a demo: all its data is invented.**' : ''}

## Connect

The transport is Streamable HTTP, in protocol ${versions.all.join(', ')}.

- **To sign in with OAuth**, give your client \`${publicUrl}/mcp/signin\`. The operator of this server gives out accounts.
- **With a key**, use \`${publicUrl}/mcp\`, and send it in the \`X-WorldMonitor-Key\` or \`X-API-Key\` header, never as a
  bearer token. Make one at ${publicUrl}/account. Listing tools and calling \`get_sources\` need none.

\`\`\`sh
curl ${publicUrl}/mcp -H "X-WorldMonitor-Key: $WM_KEY" \\
  -d '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_sources"}}'
\`\`\`

For a shorter tool list, add \`?tools=core\`, or any of ${sets.join(', ')}, joined by commas.

## Tools

${tools.join('\n')}

Each answer's \`dataStatus\` says what it rests on, how old that is, and what was left out.

## More

- REST: ${publicUrl}/openapi.json
- The manual, as an MCP server that needs no sign-in: ${publicUrl}/docs/mcp
- Server card: ${publicUrl}/.well-known/mcp/server-card.json
`;
}
