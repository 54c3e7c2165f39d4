import { constants } from 'node:os';
import { DataUnavailable } from '../../core/dataset/status.ts';
import { ApiError, InputError, InvalidArguments, messageOf, ProviderError, SetupError } from '../../core/errors.ts';
import type { Progress } from '../../core/screening/files.ts';
import { DataDir } from '../../store/data-dir.ts';
import { buildCallPath, localAccess } from '../calls.ts';
import { catalogue } from '../catalogue.ts';
import { LocalScreener } from '../screening/local-screener.ts';
import type { ScreeningJob, ScreeningReply } from '../screening/worker-screener.ts';
import { lowerPriority } from './priority.ts';

/** These speak of the user's own file, choices or limits. */
const REFUSALS = [SetupError, ProviderError, InputError, InvalidArguments, DataUnavailable, ApiError];

async function perform(
  { task, dataDirPath, shared, choice, offline, now }: ScreeningJob,
  onProgress: Progress,
): Promise<unknown> {
  using dataDir = new DataDir(dataDirPath, shared);
  const skew = now - Date.now();
  const app = { catalogue, dataDir, choice, routing: { offline }, clock: () => Date.now() + skew };
  const access = localAccess(app);
  const screener = new LocalScreener(buildCallPath(app, access), access);
  if (task.kind === 'preview') return await screener.preview(task.file);
  if (task.kind === 'export') return await screener.export(task.receipt, task.format, task.caller);
  return await screener.record(task.file, task.choices, task.caller, onProgress);
}

/** Does the one job that its parent sends, and is then ended by it. */
export function runScreeningWorker(): void {
  void lowerPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  const reply = (message: ScreeningReply): unknown => process.send?.(message);
  process.on('disconnect', () => process.exit());
  process.once('message', (job: ScreeningJob) => {
    perform(job, (...progress) => reply({ progress })).then(
      (result) => reply({ result }),
      (error) =>
        reply(
          REFUSALS.some((kind) => error instanceof kind) ? { refusal: messageOf(error) } : { fault: messageOf(error) },
        ),
    );
  });
}
