import { expect, spyOn, test } from 'bun:test';
import { HistoryProcess } from '../../../src/engine/search/history-process.ts';
import { emptyDataDir } from '../../support/folders.ts';

test('the worker gives way only when it is idle and has not searched', async () => {
  const worker = new HistoryProcess({ dataDirPath: emptyDataDir().path, model: { model: 'none' } });
  using closing = new DisposableStack();
  closing.defer(() => worker.close());
  const close = spyOn(worker, 'close');

  const working = worker.ask('takeSeriesBacklog', 1);
  worker.giveWay();
  expect(await working).toBe(false);
  worker.giveWay();
  expect(close).toHaveBeenCalledTimes(1);

  await worker.ask(
    'search',
    { domains: ['news'], barred: [] },
    { text: 'port', limit: 1, floors: { meaning: 0, words: 0 } },
  );
  worker.giveWay();
  expect(close).toHaveBeenCalledTimes(1);
});
