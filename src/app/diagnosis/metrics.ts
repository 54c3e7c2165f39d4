import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Access } from '../../access/access.ts';
import type { DatasetStatus } from '../../core/dataset/status.ts';
import { ApiError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import { SECOND } from '../../lib/time/time.ts';
import { API_ERROR_STATUS, retryHeaders } from '../../server/http/errors.ts';
import { credentialsOf, errorResponse, type Routes, type Served } from '../../server/http/request-context.ts';
import type { DataDir } from '../../store/data-dir.ts';
import { diskUse } from './disk.ts';

type Sample = readonly [labels: Record<string, string>, value: number];

/** For Prometheus. Labels come only from our own tables, so that no caller can make them grow. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly requests = new Counter({
    name: 'worldmonitor_requests_total',
    help: 'HTTP requests. "code" is the JSON-RPC or OAuth error, if any.',
    labelNames: ['route', 'status', 'code'],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: 'worldmonitor_request_seconds',
    help: 'Time to answer.',
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [this.registry],
  });

  constructor(dataDir: DataDir, statuses: () => readonly DatasetStatus[]) {
    const timeOf = (field: 'fetchedAt' | 'observedAt') => (): Sample[] =>
      statuses().flatMap(({ id, [field]: time }): Sample[] =>
        time ? [[{ source: id }, Date.parse(time) / SECOND]] : [],
      );
    this.gauge('build_info', 'The release.', ['version'], () => [[{ version: VERSION }, 1]]);
    this.gauge('source_state', "1 for each source's present state.", ['source', 'state'], () =>
      statuses().map(({ id, state }) => [{ source: id, state }, 1]),
    );
    this.gauge('source_fetched_timestamp_seconds', 'The last accepted fetch.', ['source'], timeOf('fetchedAt'));
    this.gauge('source_observed_timestamp_seconds', 'The newest date in it.', ['source'], timeOf('observedAt'));
    this.gauge('last_backup_timestamp_seconds', 'The last backup.', [], () => [
      [{}, Number(dataDir.data.fact('backed-up-at') ?? 0) / SECOND],
    ]);
    this.gauge('folder_bytes', 'The size of the databases.', [], () => [[{}, diskUse(dataDir.path).used]]);
    this.gauge('disk_free_bytes', "Free space on the folder's disk.", [], () => [[{}, diskUse(dataDir.path).free]]);
    this.gauge('resident_memory_bytes', 'Of the server, without its workers.', [], () => [
      [{}, process.memoryUsage.rss()],
    ]);
  }

  count({ route, status, code, ms }: Served): void {
    this.requests.inc({ route, status, code });
    this.durations.observe(ms / SECOND);
  }

  routes({ authenticator, authorizer }: Pick<Access, 'authenticator' | 'authorizer'>): Routes {
    return {
      '/metrics': async (exchange) => {
        try {
          const caller = await authenticator.identify(credentialsOf(exchange));
          if (caller.plan !== 'operator') {
            throw new ApiError(caller.account ? 'forbidden' : 'no-credential', 'Send an operator key in X-API-Key.');
          }
          authorizer.throttle(caller);
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          return errorResponse(API_ERROR_STATUS[error.kind], error.message, retryHeaders(error));
        }
        const headers = { 'content-type': this.registry.contentType, 'cache-control': 'no-store' };
        return new Response(await this.registry.metrics(), { headers });
      },
    };
  }

  private gauge(name: string, help: string, labelNames: readonly string[], read: () => readonly Sample[]): void {
    const gauge: Gauge = new Gauge({
      name: `worldmonitor_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      collect() {
        gauge.reset();
        for (const [labels, value] of read()) gauge.set(labels, value);
      },
    });
  }
}
