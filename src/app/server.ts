import { type Access, buildAccess } from '../access/access.ts';
import type { AccessSettings } from '../access/settings.ts';
import type { Log } from '../core/ports/log.ts';
import type { Retention } from '../engine/collect/prune.ts';
import { HistoryProcess } from '../engine/search/history-process.ts';
import { listen } from '../server/http/server.ts';
import type { BackupPlan } from '../store/backup/rotation.ts';
import type { DataDir } from '../store/data-dir.ts';
import { buildCallPath } from './calls.ts';
import type { AppContext } from './context.ts';
import { noteSettings, startJobs } from './jobs/background.ts';
import { workerSetup } from './jobs/history-jobs.ts';
import { whileLeader } from './jobs/job.ts';
import { followDatabase, whileElected } from './jobs/node.ts';
import { buildRoutes, type RouteSettings } from './routes.ts';

export interface ServerSettings extends AccessSettings, RouteSettings {
  readonly host: string;
  readonly port: number;
  readonly publicUrl?: string;
  readonly trustProxy: readonly string[];
  readonly backups?: BackupPlan;
  readonly retention?: Retention;
}

export interface RunningServer {
  readonly access: Access;
  readonly port: number;
  /** On a node of several: gives the reason, if ever it must stop. */
  readonly superseded?: Promise<string>;
  stop(): Promise<void>;
}

/** Serves the folder, and collects into it unless it is offline or the demo's. */
export function startServer(app: AppContext, settings: ServerSettings, log: Log): RunningServer {
  const { dataDir, routing, clock } = app;
  const { host, port, trustProxy } = settings;
  const server = listen({ host, port, trustedProxies: trustProxy, log });
  const publicUrl = settings.publicUrl ?? `http://${host.includes(':') ? `[${host}]` : host}:${server.port}`;
  const accessTo = ({ state, isDemo }: DataDir): Access =>
    buildAccess({ state, settings, publicUrl, routing, clock, log, isDemo });
  const access = accessTo(dataDir);
  const searcher = new HistoryProcess(workerSetup(app));
  const callPath = buildCallPath(app, access, searcher);
  server.mount(buildRoutes(app, settings, access, callPath));
  const { path, replica } = dataDir;
  const superseded = replica && followDatabase(replica, log, () => searcher.close());
  const noting = noteSettings(dataDir, access, settings.retention);
  const jobs = replica
    ? whileElected(path, replica, log, (leaders) =>
        startJobs({ ...app, dataDir: leaders }, settings, accessTo(leaders), callPath, searcher),
      )
    : whileLeader(path, 'server', log, () => startJobs(app, settings, access, callPath, searcher));
  return {
    access,
    port: server.port,
    superseded,
    stop: async () => {
      await Promise.all([jobs.stop(), noting.stop(), server.stop()]);
      searcher.close();
    },
  };
}
