import type { Access } from '../../access/access.ts';
import type { Log } from '../../core/ports/log.ts';
import { getChanges } from '../../domains/history/index.ts';
import type { CallPath } from '../../engine/call/call-path.ts';
import { composeJournals } from '../../engine/collect/journals.ts';
import type { Retention } from '../../engine/collect/prune.ts';
import { forgetExpiredReplies } from '../../engine/collect/reparse.ts';
import { isScheduled } from '../../engine/collect/schedule.ts';
import { Scheduler } from '../../engine/collect/scheduler.ts';
import { ownCommand, runInWorker } from '../../engine/collect/worker-process.ts';
import { Courier } from '../../engine/watches/webhook-dispatcher.ts';
import { HOUR, MINUTE, SECOND } from '../../lib/time/time.ts';
import { MeteredModel } from '../../outbound/models/metered-model.ts';
import type { LlmSettings } from '../../outbound/models/settings.ts';
import { type BackupPlan, backUpIfDue } from '../../store/backup/rotation.ts';
import type { Folder } from '../../store/data-dir.ts';
import { trustedTime } from '../../store/snapshots/clock-jumps.ts';
import { dataClockOf, type Installation, readerOf } from '../context.ts';
import { memoryDuties } from './history-jobs.ts';
import { type Duty, repeating } from './job.ts';

/** Also the wait after a backup has failed. */
const LOOK_FOR_BACKUP_EVERY = 10 * MINUTE;
const LOOK_FOR_HITS_EVERY = 2 * SECOND;
const LOOK_FOR_WRITING_EVERY = 10 * MINUTE;

function collecting({ catalogue, folder, choice, routing, clock }: Installation, log: Log): Scheduler {
  const scheduler = new Scheduler({
    store: folder.data,
    sources: () => catalogue.sources.filter((source) => isScheduled(source, choice)),
    run: (source, supervision) =>
      runInWorker(
        { folder: folder.path, source: source.id, routing },
        { ...supervision, deadlineMs: source.stream && null },
      ),
    clock,
    log,
  });
  scheduler.start();
  return scheduler;
}

/** The `backup` command does the work, so that requests never wait for it. */
function backingUp({ folder, clock }: Installation, plan: BackupPlan, log: Log): Duty {
  return repeating('backup', Math.min(plan.everyMs, LOOK_FOR_BACKUP_EVERY), log, async (signal) => {
    const written = await backUpIfDue(plan, clock, async (path) => {
      const command = [...ownCommand(), 'backup', '--data', folder.path, '--', path];
      const backup = Bun.spawn(command, { stdout: 'ignore', stderr: 'pipe', signal });
      const [complaint, exitCode] = await Promise.all([backup.stderr.text(), backup.exited]);
      if (exitCode !== 0) throw new Error(complaint.trim().split('\n').at(-1));
    });
    if (written) log.info({ path: written }, 'backed up');
  });
}

function deliveringHits({ folder }: Installation, access: Access, callPath: CallPath): Duty {
  const courier = new Courier(access, callPath, getChanges, () => folder.data.revision());
  const rounds = repeating('watching', LOOK_FOR_HITS_EVERY, access.log, (signal) => courier.round(signal));
  return { stop: () => rounds.stop().then(() => courier.idle()) };
}

function writingBriefs(installation: Installation, llm: LlmSettings, log: Log): Duty {
  const { catalogue, folder, clock } = installation;
  const reader = readerOf(installation);
  let model: MeteredModel | undefined;
  return repeating('writing briefs', LOOK_FOR_WRITING_EVERY, log, (signal) => {
    model ??= new MeteredModel(llm, folder.state.dailyCounts, clock, signal);
    return composeJournals(catalogue, { store: folder.data, reader, model, now: dataClockOf(installation)(), signal });
  });
}

/** Leaves in the folder what commands and guests need to know of the server, as soon as no import is writing. */
export function noteSettings({ data }: Folder, publicUrl: string, retention: Retention | undefined, log: Log): Duty {
  const stopping = new AbortController();
  const noted = data
    .writeWhenFree(() => {
      data.setFact('public-url', publicUrl);
      if (!retention) return;
      data.setFact('keep-days', String(retention.keepDays));
      data.setFact('keep-sanctions-days', String(retention.keepSanctionsDays));
    }, stopping.signal)
    .catch((err: unknown) => stopping.signal.aborted || log.error({ err }, 'the settings cannot be stored'));
  return {
    async stop() {
      stopping.abort();
      await noted;
    },
  };
}

/** The background work on a folder. Only the process that is in charge of it calls this. */
export function startDuties(
  installation: Installation,
  { backups, isGuest = false }: { readonly backups?: BackupPlan; readonly isGuest?: boolean },
  access: Access,
  callPath: CallPath,
): Duty[] {
  const { catalogue, folder, routing, clock, llm } = installation;
  const { log } = access;
  const scheduler = routing.offline || folder.isDemo ? undefined : collecting(installation, log);
  return [
    repeating('housekeeping', HOUR, log, () => folder.state.removeExpired(trustedTime(folder.data, clock()))),
    repeating('deleting old replies', HOUR, log, (signal) =>
      folder.data.writeWhenFree(() => forgetExpiredReplies(folder.data, catalogue.sources, clock()), signal),
    ),
    repeating('reading subscriptions', HOUR, log, (signal) => access.billing.stripe?.catchUp(signal)),
    ...(scheduler ? [scheduler] : []),
    ...(folder.isDemo ? [] : [deliveringHits(installation, access, callPath)]),
    ...memoryDuties(installation, { isGuest, scheduler }, log),
    ...(backups ? [backingUp(installation, backups, log)] : []),
    ...(llm ? [writingBriefs(installation, llm, log)] : []),
  ];
}
