import { constants } from 'node:os';
import { messageOf } from '../../core/errors.ts';
import { prune } from '../../engine/collect/prune.ts';
import { embedLedger } from '../../engine/search/embed-ledger.ts';
import { embedderFor } from '../../engine/search/embedders.ts';
import {
  HISTORY_WORKER_VARIABLE,
  type HistoryJobs,
  type HistoryWorkerSetup,
  type JobReply,
  type JobRequest,
} from '../../engine/search/history-process.ts';
import { locateSentenceModel, SENTENCE_MODEL_ID } from '../../engine/search/model.ts';
import { readabilityTest } from '../../engine/search/readable.ts';
import { Searcher } from '../../engine/search/searcher.ts';
import { callerSentenceModel } from '../../engine/search/sentence-model.ts';
import { DataDir } from '../../store/data-dir.ts';
import { Embeddings } from '../../store/search/embeddings.ts';
import { storeSignBlocks } from '../../store/search/sign-blocks.ts';
import { lowerPriority } from './priority.ts';

function jobsOf({ dataDirPath: path, shared, model, catchUpMs }: HistoryWorkerSetup): HistoryJobs {
  const dataDir = new DataDir(path, shared);
  const embeddings = new Embeddings(dataDir.data);
  const currentEmbedder = embedderFor(model, path);
  const searcher = new Searcher(dataDir, currentEmbedder);
  const sentenceModel = callerSentenceModel(dataDir, model);

  async function embed(forMs: number, mayReplace: boolean): Promise<number> {
    const embedder = currentEmbedder();
    if ('absence' in embedder) throw new Error(embedder.absence);
    const isSameModel = (embeddings.embedderId() ?? embedder.id) === embedder.id;
    const place = locateSentenceModel(model, path);
    const isReadable =
      embedder.id === SENTENCE_MODEL_ID && 'folder' in place ? readabilityTest(place.folder) : undefined;
    if (!isSameModel && !mayReplace) return 0;
    const count = await embedLedger(embeddings, embedder, forMs, isReadable);
    storeSignBlocks(dataDir.data, embeddings);
    return count;
  }

  return {
    embed,
    vectorsOf: (texts) => sentenceModel.vectorsOf(texts),
    async search(scope, query) {
      // The search itself meets the same failure, and reports it.
      if (catchUpMs && !dataDir.data.isLocked()) await embed(catchUpMs, false).catch(() => 0);
      return searcher.search(scope, query);
    },
    async takeSeriesBacklog(forMs) {
      const { catalogue } = await import('../catalogue.ts');
      const { takeSeriesBacklog } = await import('../../engine/collect/series-backlog.ts');
      return takeSeriesBacklog(dataDir.data, catalogue, forMs);
    },
    async prune() {
      const { catalogue } = await import('../catalogue.ts');
      const { withEverySource } = await import('../../engine/sources/catalogue.ts');
      const pruned = await prune(dataDir.data, withEverySource(catalogue, dataDir.data), Date.now());
      storeSignBlocks(dataDir.data, embeddings);
      return pruned;
    },
  };
}

/** Does the jobs that its parent sends, and ends with it. */
export function runHistoryWorker(): void {
  const setup: HistoryWorkerSetup = JSON.parse(process.env[HISTORY_WORKER_VARIABLE] ?? '');
  if (setup.isBackground) void lowerPriority(constants.priority.PRIORITY_LOW);
  const jobs = jobsOf(setup);
  const reply = (message: JobReply): unknown => process.send?.(message);
  process.on('disconnect', () => process.exit());
  process.on('message', ({ id, job, args }: JobRequest) => {
    (Reflect.apply(jobs[job], jobs, args) as Promise<unknown>).then(
      (result) => reply({ id, result }),
      (error) => reply({ id, error: messageOf(error) }),
    );
  });
}
