import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import type { Catalogue } from '../../core/catalogue.ts';
import type { Source } from '../../core/dataset/dataset.ts';
import { collect } from '../../engine/collect/collect.ts';
import { reparse } from '../../engine/collect/reparse.ts';
import { type CollectJob, READY_TO_PARSE } from '../../engine/collect/worker-process.ts';
import { collectorSentenceModel } from '../../engine/search/sentence-model.ts';
import { withAddedSources } from '../../engine/sources/catalogue.ts';
import { DataDir } from '../../store/data-dir.ts';
import { DOMAINS } from '../domains.ts';
import { lowerPriority } from './priority.ts';

/** A run may wait minutes for its provider, so it loads only its own domain if that lists the source. */
async function sourceOf({ source: { id, domain } }: CollectJob, catalogue: () => Promise<Catalogue>): Promise<Source> {
  const own = (await DOMAINS[domain]()).datasets.find((dataset) => dataset.id === id);
  const source = own ?? (await catalogue()).sources.find((other) => other.id === id);
  if (source?.kind !== 'source') throw new Error(`There is no source ${id}.`);
  return source;
}

/** Takes one job on stdin, runs it, and writes its outcome on stdout. A stream's job lasts as long as its connection. */
export async function runWorker(): Promise<never> {
  void lowerPriority(constants.priority.PRIORITY_LOW);
  const lines = createInterface({ input: process.stdin }).on('close', () => process.exit(1));
  const nextLine = (): Promise<string> => new Promise((resolve) => lines.once('line', resolve));
  const beforeParsing = async (): Promise<void> => {
    await Promise.all([nextLine(), Bun.write(Bun.stdout, `${READY_TO_PARSE}\n`)]);
  };
  const job: CollectJob = JSON.parse(await nextLine());
  {
    using dataDir = new DataDir(job.dataDirPath, job.shared);
    const catalogue = async (): Promise<Catalogue> => {
      // What was parsed is garbage by now, and the other domains would come on top of it.
      Bun.gc(true);
      return withAddedSources((await import('../catalogue.ts')).catalogue, dataDir.data);
    };
    const source = await sourceOf(job, catalogue);
    const { routing } = job;
    const sentenceModel = collectorSentenceModel(dataDir, job.model);
    const outcome = await (job.isReparse
      ? reparse(dataDir.data, source, { catalogue, now: Date.now(), sentenceModel })
      : collect(dataDir, source, {
          catalogue,
          routing,
          keys: process.env,
          clock: Date.now,
          isScheduled: true,
          beforeParsing,
          sentenceModel,
        }));
    await Bun.write(Bun.stdout, `${JSON.stringify(outcome)}\n`);
  }
  process.exit(0);
}
