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
import { MemoryProcess } from '../engine/search/history-process.ts';
import { SECOND } from '../lib/time/time.ts';
import { Gate } from '../outbound/downloads/provider-client.ts';
import { seedReplies } from '../outbound/downloads/seeds.ts';
import { Timeouts } from '../outbound/downloads/timeouts.ts';
import { charsetOf } from '../outbound/downloads/transport.ts';
import { MeteredModel } from '../outbound/models/metered-model.ts';
import { consoleEdge } from '../server/console/routes.ts';
import { originCheck } from '../server/http/cors.ts';
import { notFoundPage } from '../server/http/pages/page.ts';
import { type Edge, jsonResponse } from '../server/http/request-context.ts';
import { listen } from '../server/http/server.ts';
import { Dispatcher } from '../server/mcp/dispatcher.ts';
import { docsEdge } from '../server/mcp/docs-routes.ts';
import { identityOf } from '../server/mcp/identity.ts';
import { manualCatalogue } from '../server/mcp/manual/manual.ts';
import { mcpEdge } from '../server/mcp/routes.ts';
import { StdioTransport } from '../server/mcp/stdio-transport.ts';
import { versionsServed } from '../server/mcp/versions.ts';
import { oauthEdge } from '../server/oauth/routes.ts';
import { Idempotency } from '../server/rest/idempotency.ts';
import { restEdge } from '../server/rest/routes.ts';
import type { BackupPlan } from '../store/backup/rotation.ts';
import type { Folder } from '../store/data-dir.ts';
import { memoryOf } from '../store/ledger/history.ts';
import { choiceOf, dataClockOf, type Installation, readerOf } from './context.ts';
import { Metrics } from './diagnosis/metrics.ts';
import { noteSettings, startDuties } from './jobs/background.ts';
import { workerSetup } from './jobs/history-jobs.ts';
import { whileInCharge } from './jobs/job.ts';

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

function lookupDownloads({ folder, routing, clock }: Installation): LookupSettings['downloadFor'] {
  if (folder.isDemo) return seedReplies;
  if (routing.offline) return undefined;
  return ({ id, provider }) => {
    const prefixes = folder.data.urlPrefixes.of(id);
    const gate = new Gate(folder.state, { ...routing, prefixes }, clock, LOOKUP_PATIENCE);
    const timeouts = new Timeouts(provider);
    return async (request) => {
      const { bytes, headers } = await timeouts.guard(request, () =>
        gate.send(provider, { ...LOOKUP_LIMITS, ...request }),
      );
      return { name: request.name, bytes, charset: charsetOf(headers.get('content-type')) };
    };
  };
}

/** For a command. Its links are built on the URL that the folder was last served at. */
export function localAccess({ folder, routing, clock }: Installation, log: Log = SILENT): Access {
  const publicUrl = folder.data.fact('public-url') ?? 'http://127.0.0.1:8940';
  return buildAccess({
    state: folder.state,
    settings: DEFAULT_ACCESS_SETTINGS,
    publicUrl,
    routing,
    clock,
    log,
    isDemo: folder.isDemo,
  });
}

export function stdioCommand({ path, isDemo }: Pick<Folder, 'path' | 'isDemo'>): string[] {
  return [...ownCommand(), 'stdio', ...(isDemo ? ['--demo'] : []), '--data', path];
}

/** Gives a function that says how each source now stands. */
export function sourceStatuses(installation: Installation): () => { source: Source; status: DatasetStatus }[] {
  const { catalogue } = installation;
  const reader = readerOf(installation);
  const clock = dataClockOf(installation);
  return () => {
    reader.refresh();
    return catalogue.sources.map((source) => ({ source, status: reader.locate(source, { now: clock() }).status }));
  };
}

/** Without a server, nothing embeds in the background, so a search first does a little of that itself. */
const CATCH_UP_WITHOUT_SERVER = 10 * SECOND;

export function buildCallPath(
  installation: Installation,
  access: Access,
  searcher = new MemoryProcess({ ...workerSetup(installation), catchUpMs: CATCH_UP_WITHOUT_SERVER }),
): CallPath {
  const { catalogue, folder } = installation;
  const { isDemo } = folder;
  const choice = choiceOf(installation);
  const reader = readerOf(installation);
  const dataClock = dataClockOf(installation);
  const lookups = new Lookups({ choice, downloadFor: lookupDownloads(installation), clock: dataClock });
  const languageModel =
    installation.llm && new MeteredModel(installation.llm, folder.state.dailyCounts, installation.clock);
  const services = {
    ...access,
    languageModel,
    memory: memoryOf(folder.data, (scope, query) => searcher.ask('search', scope, query)),
  };
  const world = { catalogue, reader, lookups, list: folder.data.list, isDemo, services };
  return new CallPath(world, access, dataClock);
}

function buildEdges(installation: Installation, settings: ServerSettings, access: Access, callPath: CallPath): Edge[] {
  const { publicUrl, doorkeeper } = access;
  const { catalogue, folder, clock } = installation;
  const shared = {
    catalogue,
    publicUrl,
    isAllowedOrigin: originCheck(publicUrl, settings.allowOrigin),
    doorkeeper,
    callPath,
  };
  const mcp = {
    ...shared,
    isDemo: folder.isDemo,
    identity: identityOf(folder.isDemo),
    list: folder.data.list,
    versions: versionsServed(settings.oldestProtocolOnly),
    requireSignin: settings.requireSignin,
    planLimits: () => loadLimits(folder.state),
  };
  return [
    mcpEdge(mcp),
    docsEdge(mcp, manualCatalogue),
    restEdge({ ...shared, idempotency: new Idempotency(folder.state.idempotentReplies, clock) }),
    oauthEdge(access),
    consoleEdge(access, {
      catalogue,
      callPath,
      hasModel: installation.llm !== undefined,
      store: folder.data,
      choice: choiceOf(installation),
      dataClock: dataClockOf(installation),
      statuses: sourceStatuses(installation),
      reparse: ({ id }) =>
        runInWorker({ folder: folder.path, source: id, routing: { offline: true }, isReparse: true }),
      stdioCommand: stdioCommand(folder),
    }),
    { '/healthz': () => jsonResponse('{"status":"ok"}') },
  ];
}

/** Serves the folder, and collects into it unless it is offline or the demo's. */
export function startServer(installation: Installation, settings: ServerSettings, log: Log): RunningServer {
  const { folder, routing, clock } = installation;
  const { host, port, trustProxy } = settings;
  const statuses = sourceStatuses(installation);
  const metrics = new Metrics(folder, () => statuses().map(({ status }) => status));
  const server = listen({ host, port, trustedProxies: trustProxy, log, onServed: (served) => metrics.count(served) });
  const publicUrl = settings.publicUrl ?? `http://${host.includes(':') ? `[${host}]` : host}:${server.port}`;
  const access = buildAccess({ state: folder.state, settings, publicUrl, routing, clock, log, isDemo: folder.isDemo });
  const searcher = new MemoryProcess(workerSetup(installation));
  const callPath = buildCallPath(installation, access, searcher);
  server.mount(
    [...buildEdges(installation, settings, access, callPath), metrics.edge(access.doorkeeper)],
    notFoundPage(access),
  );
  const noting = noteSettings(folder, publicUrl, settings.retention, log);
  const duties = whileInCharge(folder.path, 'server', log, () => startDuties(installation, settings, access, callPath));
  return {
    access,
    port: server.port,
    stop: async () => {
      await Promise.all([duties.stop(), noting.stop(), server.stop()]);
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
export async function serveLines(
  installation: Installation,
  { lines, ...connection }: Connection,
  log: Log,
): Promise<void> {
  const { catalogue, folder } = installation;
  const access = localAccess(installation, log);
  const versions = versionsServed(false);
  const callPath = buildCallPath(installation, access);
  const dispatcher = new Dispatcher({
    catalogue,
    callPath,
    doorkeeper: access.doorkeeper,
    versions,
    identity: identityOf(folder.isDemo),
    list: folder.data.list,
  });
  const duties = whileInCharge(folder.path, 'guest', log, () =>
    startDuties(installation, { isGuest: true }, access, callPath),
  );
  try {
    await new StdioTransport({ ...connection, dispatcher, versions, caller: LOCAL_OPERATOR, log }).serve(lines);
  } finally {
    await duties.stop();
  }
}
