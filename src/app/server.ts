import { type Access, buildAccess } from '../access/access.ts';
import { loadLimits } from '../access/quota/plans.ts';
import { type AccessSettings, DEFAULT_ACCESS_SETTINGS } from '../access/settings.ts';
import type { Source } from '../core/dataset/dataset.ts';
import type { DatasetStatus } from '../core/dataset/status.ts';
import { LOCAL_OPERATOR } from '../core/operation/caller.ts';
import { type Log, SILENT } from '../core/ports/log.ts';
import { CallPath } from '../engine/call/call-path.ts';
import { type LookupSettings, Lookups } from '../engine/call/lookups.ts';
import type { Retention } from '../engine/collect/prune.ts';
import { ownCommand, runInWorker } from '../engine/collect/worker-process.ts';
import { HistoryProcess } from '../engine/search/history-process.ts';
import { SECOND } from '../lib/time/time.ts';
import { ProviderClient } from '../outbound/downloads/provider-client.ts';
import { seedReplies } from '../outbound/downloads/seeds.ts';
import { Timeouts } from '../outbound/downloads/timeouts.ts';
import { charsetOf } from '../outbound/downloads/transport.ts';
import { MeteredModel } from '../outbound/models/metered-model.ts';
import { consoleRoutes } from '../server/console/routes.ts';
import { originCheck } from '../server/http/cors.ts';
import { notFoundPage } from '../server/http/pages/page.ts';
import { jsonResponse, type Routes } from '../server/http/request-context.ts';
import { listen } from '../server/http/server.ts';
import { Dispatcher } from '../server/mcp/dispatcher.ts';
import { docsRoutes } from '../server/mcp/docs-routes.ts';
import { identityOf } from '../server/mcp/identity.ts';
import { manualCatalogue } from '../server/mcp/manual/manual.ts';
import { mcpRoutes } from '../server/mcp/routes.ts';
import { StdioTransport } from '../server/mcp/stdio-transport.ts';
import { versionsServed } from '../server/mcp/versions.ts';
import { oauthRoutes } from '../server/oauth/routes.ts';
import { Idempotency } from '../server/rest/idempotency.ts';
import { restRoutes } from '../server/rest/routes.ts';
import type { BackupPlan } from '../store/backup/rotation.ts';
import type { DataDir } from '../store/data-dir.ts';
import { historyOf } from '../store/ledger/history.ts';
import { type AppContext, choiceOf, dataClockOf, readerOf } from './context.ts';
import { Metrics } from './diagnosis/metrics.ts';
import { noteSettings, startJobs } from './jobs/background.ts';
import { workerSetup } from './jobs/history-jobs.ts';
import { whileLeader } from './jobs/job.ts';

export interface ServerSettings extends AccessSettings {
  readonly host: string;
  readonly port: number;
  readonly publicUrl?: string;
  readonly allowOrigin: readonly string[];
  readonly trustProxy: readonly string[];
  readonly requireSignin: boolean;
  readonly oldestProtocolOnly: boolean;
  readonly backups?: BackupPlan;
  readonly retention?: Retention;
}

export interface RunningServer {
  readonly access: Access;
  readonly port: number;
  stop(): Promise<void>;
}

/** A caller is waiting for a lookup, so it gets less time than a collector. */
const LOOKUP_PATIENCE = 10 * SECOND;
const LOOKUP_LIMITS = { timeoutMs: 20 * SECOND, maxBytes: 8 * 1024 * 1024 };

function lookupDownloads({ dataDir, routing, clock }: AppContext): LookupSettings['downloadFor'] {
  if (dataDir.isDemo) return seedReplies;
  if (routing.offline) return undefined;
  return ({ id, provider }) => {
    const prefixes = dataDir.data.urlPrefixes.of(id);
    const providerClient = new ProviderClient(dataDir.state, { ...routing, prefixes }, clock, LOOKUP_PATIENCE);
    const timeouts = new Timeouts(provider);
    return async (request) => {
      const { bytes, headers } = await timeouts.guard(request, () =>
        providerClient.send(provider, { ...LOOKUP_LIMITS, ...request }),
      );
      return { name: request.name, bytes, charset: charsetOf(headers.get('content-type')) };
    };
  };
}

/** For a command. Its links are built on the URL that the folder was last served at. */
export function localAccess({ dataDir, routing, clock }: AppContext, log: Log = SILENT): Access {
  const publicUrl = dataDir.data.fact('public-url') ?? 'http://127.0.0.1:8940';
  return buildAccess({
    state: dataDir.state,
    settings: DEFAULT_ACCESS_SETTINGS,
    publicUrl,
    routing,
    clock,
    log,
    isDemo: dataDir.isDemo,
  });
}

export function stdioCommand({ path, isDemo }: Pick<DataDir, 'path' | 'isDemo'>): string[] {
  return [...ownCommand(), 'stdio', ...(isDemo ? ['--demo'] : []), '--data', path];
}

/** Gives a function that says how each source now stands. */
export function sourceStatuses(app: AppContext): () => { source: Source; status: DatasetStatus }[] {
  const { catalogue } = app;
  const reader = readerOf(app);
  const clock = dataClockOf(app);
  return () => {
    reader.refresh();
    return catalogue.sources.map((source) => ({ source, status: reader.locate(source, { now: clock() }).status }));
  };
}

/** Without a server, nothing embeds in the background, so a search first does a little of that itself. */
const CATCH_UP_WITHOUT_SERVER = 10 * SECOND;

export function buildCallPath(
  app: AppContext,
  access: Access,
  searcher = new HistoryProcess({ ...workerSetup(app), catchUpMs: CATCH_UP_WITHOUT_SERVER }),
): CallPath {
  const { catalogue, dataDir } = app;
  const { isDemo } = dataDir;
  const choice = choiceOf(app);
  const reader = readerOf(app);
  const dataClock = dataClockOf(app);
  const lookups = new Lookups({ choice, downloadFor: lookupDownloads(app), clock: dataClock });
  const languageModel = app.llm && new MeteredModel(app.llm, dataDir.state.dailyCounts, app.clock);
  const services = {
    ...access,
    languageModel,
    history: historyOf(dataDir.data, (scope, query) => searcher.ask('search', scope, query)),
  };
  const dependencies = { catalogue, reader, lookups, list: dataDir.data.list, isDemo, services };
  return new CallPath(dependencies, access, dataClock);
}

function buildRoutes(app: AppContext, settings: ServerSettings, access: Access, callPath: CallPath): Routes[] {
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
  return [
    mcpRoutes(mcp),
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
      statuses: sourceStatuses(app),
      reparse: ({ id }) =>
        runInWorker({ dataDirPath: dataDir.path, source: id, routing: { offline: true }, isReparse: true }),
      stdioCommand: stdioCommand(dataDir),
    }),
    { '/healthz': () => jsonResponse('{"status":"ok"}') },
  ];
}

/** Serves the folder, and collects into it unless it is offline or the demo's. */
export function startServer(app: AppContext, settings: ServerSettings, log: Log): RunningServer {
  const { dataDir, routing, clock } = app;
  const { host, port, trustProxy } = settings;
  const statuses = sourceStatuses(app);
  const metrics = new Metrics(dataDir, () => statuses().map(({ status }) => status));
  const server = listen({ host, port, trustedProxies: trustProxy, log, onServed: (served) => metrics.count(served) });
  const publicUrl = settings.publicUrl ?? `http://${host.includes(':') ? `[${host}]` : host}:${server.port}`;
  const access = buildAccess({
    state: dataDir.state,
    settings,
    publicUrl,
    routing,
    clock,
    log,
    isDemo: dataDir.isDemo,
  });
  const searcher = new HistoryProcess(workerSetup(app));
  const callPath = buildCallPath(app, access, searcher);
  server.mount([...buildRoutes(app, settings, access, callPath), metrics.routes(access)], notFoundPage(access));
  const noting = noteSettings(dataDir, publicUrl, settings.retention, log);
  const jobs = whileLeader(dataDir.path, 'server', log, () => startJobs(app, settings, access, callPath));
  return {
    access,
    port: server.port,
    stop: async () => {
      await Promise.all([jobs.stop(), noting.stop(), server.stop()]);
      searcher.close();
    },
  };
}

export interface Connection {
  readonly lines: AsyncIterable<string>;
  readonly write: (line: string) => void;
  readonly toolSet: string | null;
}

/** Serves MCP to one local client, as the operator, until its input ends. */
export async function serveLines(app: AppContext, { lines, ...connection }: Connection, log: Log): Promise<void> {
  const { catalogue, dataDir } = app;
  const access = localAccess(app, log);
  const versions = versionsServed(false);
  const callPath = buildCallPath(app, access);
  const dispatcher = new Dispatcher({
    catalogue,
    callPath,
    authorizer: access.authorizer,
    versions,
    identity: identityOf(dataDir.isDemo),
    list: dataDir.data.list,
  });
  const jobs = whileLeader(dataDir.path, 'standby', log, () => startJobs(app, { isStandby: true }, access, callPath));
  try {
    await new StdioTransport({ ...connection, dispatcher, versions, caller: LOCAL_OPERATOR, log }).serve(lines);
  } finally {
    await jobs.stop();
  }
}
