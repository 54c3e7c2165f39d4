import type { Access } from '../../access/access.ts';
import type { Log } from '../../core/ports/log.ts';
import { getCountryRisk } from '../../domains/analysis/index.ts';
import { getAssetThreats, select } from '../../domains/assets/index.ts';
import { getChanges, hitTest } from '../../domains/history/index.ts';
import type { CallPath } from '../../engine/call/call-path.ts';
import { composeJournals } from '../../engine/collect/journals.ts';
import type { Retention } from '../../engine/collect/prune.ts';
import { forgetExpiredReplies } from '../../engine/collect/reparse.ts';
import { isScheduled } from '../../engine/collect/schedule.ts';
import { Scheduler } from '../../engine/collect/scheduler.ts';
import { ownCommand, runInWorker } from '../../engine/collect/worker-process.ts';
import type { HistoryProcess } from '../../engine/search/history-process.ts';
import { Dispatcher } from '../../engine/watches/dispatcher.ts';
import { WatchReader } from '../../engine/watches/watch-reader.ts';
import { HOUR, MINUTE, SECOND } from '../../lib/time/time.ts';
import { MeteredModel } from '../../outbound/models/metered-model.ts';
import type { LlmSettings } from '../../outbound/models/settings.ts';
import { type BackupPlan, backUpIfDue } from '../../store/backup/rotation.ts';
import type { DataDir } from '../../store/data-dir.ts';
import { trustedTime } from '../../store/snapshots/clock-jumps.ts';
import { type AppContext, dataClockOf, readerOf } from '../context.ts';
import { historyJobs } from './history-jobs.ts';
import { type Job, repeating } from './job.ts';

/** Also the wait after a backup has failed. */
const LOOK_FOR_BACKUP_EVERY = 10 * MINUTE;
const LOOK_FOR_HITS_EVERY = 2 * SECOND;
const NOTE_AGAIN_AFTER = 5 * SECOND;
const LOOK_FOR_WRITING_EVERY = 10 * MINUTE;

function collecting(
  { catalogue, dataDir, choice, routing, clock, model }: AppContext,
  log: Log,
  searcher?: HistoryProcess,
): Scheduler {
  const scheduler = new Scheduler({
    store: dataDir.data,
    sources: () => catalogue.sources.filter((source) => isScheduled(source, choice)),
    run: (source, supervision) =>
      runInWorker(
        {
          dataDirPath: dataDir.path,
          shared: dataDir.shared,
          source: { id: source.id, domain: source.domain },
          routing,
          model,
        },
        { ...supervision, deadlineMs: source.stream && null },
      ),
    makeRoom: () => searcher?.giveWay(),
    clock,
    log,
  });
  scheduler.start();
  return scheduler;
}

/** The `backup` command does the work, so that requests never wait for it. */
function backingUp({ dataDir, clock }: AppContext, plan: BackupPlan, log: Log): Job {
  return repeating('backup', Math.min(plan.everyMs, LOOK_FOR_BACKUP_EVERY), log, async (signal) => {
    const written = await backUpIfDue(plan, clock, async (path) => {
      const command = [...ownCommand(), 'backup', '--data', dataDir.path, '--', path];
      const env = { ...process.env, WM_DATABASE: dataDir.shared?.url ?? '' };
      const backup = Bun.spawn(command, { env, stdout: 'ignore', stderr: 'pipe', signal });
      const [complaint, exitCode] = await Promise.all([backup.stderr.text(), backup.exited]);
      if (exitCode !== 0) throw new Error(complaint.trim().split('\n').at(-1));
    });
    if (written) log.info({ path: written }, 'backed up');
  });
}

function deliveringHits(
  { dataDir, webhookPollMs = LOOK_FOR_HITS_EVERY }: AppContext,
  access: Access,
  callPath: CallPath,
): Job {
  const reader = new WatchReader(access, callPath, dataDir.data.ledger, {
    getChanges,
    getCountryRisk,
    getAssetThreats,
    hitTest,
    selectAssets: select,
  });
  const dispatcher = new Dispatcher(access, reader, () => dataDir.data.revision());
  const rounds = repeating('watching', webhookPollMs, access.log, (signal) => dispatcher.round(signal));
  return { stop: () => rounds.stop().then(() => dispatcher.idle()) };
}

function writingBriefs(app: AppContext, llm: LlmSettings, log: Log): Job {
  const { catalogue, dataDir, clock } = app;
  const reader = readerOf(app);
  let model: MeteredModel | undefined;
  return repeating('writing briefs', LOOK_FOR_WRITING_EVERY, log, (signal) => {
    model ??= new MeteredModel(llm, dataDir.state.dailyCounts, clock, signal);
    return composeJournals(catalogue, { store: dataDir.data, reader, model, now: dataClockOf(app)(), signal });
  });
}

/** Leaves in the folder what commands and standbys need to know of the server, as soon as no import is writing. */
export function noteSettings(
  { data }: DataDir,
  { publicUrl, sendMail, log }: Access,
  retention: Retention | undefined,
): Job {
  let isNoted = false;
  // Until it succeeds, since pruning would otherwise go by an earlier retention.
  return repeating('storing the settings', NOTE_AGAIN_AFTER, log, async (signal) => {
    if (isNoted) return;
    await data.writeWhenFree(() => {
      data.setFact('public-url', publicUrl);
      data.setFact('sends-mail', String(sendMail !== undefined));
      if (!retention) return;
      data.setFact('keep-days', String(retention.keepDays));
      data.setFact('keep-sanctions-days', String(retention.keepSanctionsDays));
    }, signal);
    isNoted = true;
  });
}

/** The background work on a folder. Only its leader calls this. */
export function startJobs(
  app: AppContext,
  { backups, isStandby = false }: { readonly backups?: BackupPlan; readonly isStandby?: boolean },
  access: Access,
  callPath: CallPath,
  searcher?: HistoryProcess,
): Job[] {
  const { catalogue, dataDir, routing, clock, llm } = app;
  const { log } = access;
  const scheduler = routing.offline || dataDir.isDemo ? undefined : collecting(app, log, searcher);
  return [
    repeating('housekeeping', HOUR, log, () => dataDir.state.removeExpired(trustedTime(dataDir.data, clock()))),
    repeating('deleting old replies', HOUR, log, (signal) =>
      dataDir.data.writeWhenFree(() => forgetExpiredReplies(dataDir.data, catalogue.sources, clock()), signal),
    ),
    repeating('reading subscriptions', HOUR, log, (signal) => access.billing.stripe?.catchUp(signal)),
    repeating('forgetting old deletions', HOUR, log, () => dataDir.replica?.forgetOldDeletions()),
    ...(scheduler ? [scheduler] : []),
    ...(dataDir.isDemo ? [] : [deliveringHits(app, access, callPath)]),
    ...historyJobs(app, { isStandby, scheduler }, log),
    ...(backups ? [backingUp(app, backups, log)] : []),
    ...(llm ? [writingBriefs(app, llm, log)] : []),
  ];
}
