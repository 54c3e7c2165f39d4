import type { Limits, Plan } from '../../core/operation/plans.ts';
import { listingOf } from '../../core/operation/tool-listing.ts';
import { TOOLSETS } from '../../core/operation/toolsets.ts';
import type { Presentation } from './guide.ts';
import { CAPABILITIES, DESCRIPTION, type Identity } from './identity.ts';

type Presented = Presentation & { readonly identity: Identity };

/** What the card of each of our MCP servers has. */
export function cardOf({ catalogue, publicUrl, versions, identity: { serverInfo } }: Presented, path: string): object {
  const url = publicUrl + path;
  return {
    ...serverInfo,
    url,
    serverUrl: url,
    serverInfo,
    protocolVersion: versions.fallback,
    supportedProtocolVersions: versions.all,
    transport: { type: 'streamable-http', endpoint: url },
    remotes: [{ type: 'streamable-http', url }],
    capabilities: CAPABILITIES,
    tools: [...catalogue.tools.values()]
      .map(listingOf)
      .map(({ name, description, _meta }) => ({ name, description, _meta })),
  };
}

export function serverCard(presented: Presented, limits: Record<Plan, Limits>): object {
  const { publicUrl, isDemo } = presented;
  return {
    ...cardOf(presented, '/mcp'),
    kind: 'product',
    description: DESCRIPTION,
    toolCategories: TOOLSETS,
    authentication: {
      type: 'oauth2',
      authorization_servers: [publicUrl],
      resource: `${publicUrl}/mcp`,
      scopes: ['mcp'],
      alternative_methods: [{ type: 'api-key', headers: ['X-WorldMonitor-Key', 'X-API-Key'] }],
    },
    documentation: `${publicUrl}/mcp-server.md`,
    rateLimits: {
      perMinute: limits.pro.perMinute,
      dailyByPlan: Object.fromEntries(Object.entries(limits).map(([plan, { daily }]) => [plan, daily])),
      notes: 'Null means no limit. Days end at 00:00 UTC.',
    },
    tags: TOOLSETS.filter((name) => name !== 'meta'),
    metadata: { selfHosted: true, demo: isDemo, openapi: `${publicUrl}/openapi.json` },
    features: { jmespath: true, summary: true, asOf: true, toolSets: true },
  };
}
