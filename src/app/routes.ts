import type { Access } from '../access/access.ts';
import { loadLimits } from '../access/quota/plans.ts';
import type { CallPath } from '../engine/call/call-path.ts';
import { runInWorker } from '../engine/collect/worker-process.ts';
import { consoleRoutes } from '../server/console/routes.ts';
import { originCheck } from '../server/http/cors.ts';
import type { Site } from '../server/http/routes.ts';
import { siteRoutes } from '../server/http/site-routes.ts';
import { docsRoutes } from '../server/mcp/docs-routes.ts';
import { identityOf } from '../server/mcp/identity.ts';
import { manualCatalogue } from '../server/mcp/manual/manual.ts';
import { mcpRoutes } from '../server/mcp/routes.ts';
import { versionsServed } from '../server/mcp/versions.ts';
import { metricsRoutes } from '../server/metrics/routes.ts';
import { oauthRoutes } from '../server/oauth/routes.ts';
import { Idempotency } from '../server/rest/idempotency.ts';
import { restRoutes } from '../server/rest/routes.ts';
import { type AppContext, choiceOf, dataClockOf, sourceStatuses } from './context.ts';
import { healthGauges } from './diagnosis/metrics.ts';
import { nodeStatus } from './diagnosis/node-status.ts';
import { LocalScreener } from './screening/local-screener.ts';
import { WorkerScreener } from './screening/worker-screener.ts';
import { stdioCommand } from './stdio.ts';

export interface RouteSettings {
  readonly allowOrigin: readonly string[];
  readonly requireSignin: boolean;
  readonly oldestProtocolOnly: boolean;
}

export function buildRoutes(app: AppContext, settings: RouteSettings, access: Access, callPath: CallPath): Site {
  const { publicUrl, authenticator, authorizer } = access;
  const { catalogue, dataDir, clock } = app;
  const shared = {
    catalogue,
    publicUrl,
    isAllowedOrigin: originCheck(publicUrl, settings.allowOrigin),
    authenticator,
    authorizer,
    callPath,
  };
  const mcp = {
    ...shared,
    isDemo: dataDir.isDemo,
    identity: identityOf(dataDir.isDemo),
    list: dataDir.data.list,
    versions: versionsServed(settings.oldestProtocolOnly),
    requireSignin: settings.requireSignin,
    planLimits: () => loadLimits(dataDir.state),
  };
  const statuses = sourceStatuses(app);
  const gauges = healthGauges(dataDir, () => statuses().map(({ status }) => status));
  const metrics = metricsRoutes(access, gauges);
  const { routes, directPosts } = mcpRoutes(mcp);
  const plugins = [
    metrics.routes,
    routes,
    docsRoutes(mcp, manualCatalogue),
    restRoutes({ ...shared, idempotency: new Idempotency(dataDir.state.idempotentReplies, clock) }),
    oauthRoutes(access),
    consoleRoutes(access, {
      catalogue,
      callPath,
      hasModel: app.llm !== undefined,
      store: dataDir.data,
      choice: choiceOf(app),
      dataClock: dataClockOf(app),
      statuses,
      reparse: ({ id, domain }) =>
        runInWorker({
          dataDirPath: dataDir.path,
          shared: dataDir.shared,
          source: { id, domain },
          routing: { offline: true },
          model: app.model,
          isReparse: true,
        }),
      screener: new WorkerScreener(app, new LocalScreener(callPath, access)),
      stdioCommand: stdioCommand(dataDir),
    }),
    siteRoutes(access, () => dataDir.replica && nodeStatus(dataDir.replica, clock())?.hint),
  ];
  return { plugins, directPosts, count: metrics.count };
}
