import { expect, test } from 'bun:test';
import { arxivPapers } from '../../../src/domains/research/datasets/arxiv-papers.ts';
import { conferences } from '../../../src/domains/research/datasets/conferences.ts';
import { hackerNewsStories } from '../../../src/domains/research/datasets/hacker-news-stories.ts';
import { listArxivPapers, listHackerNewsItems, listTechEvents } from '../../../src/domains/research/routes/research.ts';
import { getResearchSignals } from '../../../src/domains/research/tools/get-research-signals.ts';
import { callDemo, type Json, statusOf } from '../../support/calls.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

test('events that are running or near are listed once', async () => {
  const { events } = await callDemo(listTechEvents, { days: 30 });
  expect(events.map(({ startDate, countryCode }: Json) => [startDate, countryCode])).toEqual([
    ['2026-09-16', 'NL'],
    ['2026-10-06', 'US'],
  ]);
});

test.each([{ type: 'ipo' }, { source: 'techmeme' }])('%j is not covered', async (args) => {
  const answer = await callDemo(getResearchSignals, args);
  expect([answer.data['tech-events-bootstrap'].events, statusOf(answer, 'confs-tech')?.state]).toEqual([
    [],
    'not_covered',
  ]);
});

test('a paper in two categories is one paper', async () => {
  expect((await callDemo(listArxivPapers)).papers).toHaveLength(3);
  expect((await callDemo(listArxivPapers, { category: 'cs.CL' })).papers).toMatchObject([
    { id: '2609.99002', authors: ['Sam Sample'] },
  ]);
});

test('stories keep their rank, and a question links to its thread', async () => {
  const { items } = await callDemo(listHackerNewsItems);
  expect(items.map(({ id }: Json) => id)).toEqual([99000003, 99000002, 99000001]);
  expect(items[2].url).toEndWith('item?id=99000001');
});

describeRecordings('real replies', () => {
  const at = { at: '2026-08-06T00:00Z' };

  test('confs.tech', async () => {
    const security = await ingest(emptyDataDir(), conferences, [recording('confs-tech', '2026-security.json')], at);
    expect([security.length, security.filter(({ countryCode }) => !countryCode).length]).toEqual([34, 5]);
    expect(security[0]).toMatchObject({
      title: 'IdentityShield Summit',
      startDate: '2026-01-16',
      location: 'Pune, India',
    });
    const general = await ingest(emptyDataDir(), conferences, [recording('confs-tech', '2027-general.json')], at);
    expect([general.length, general[0]?.title]).toEqual([6, 'INTED']);
  });

  test('arXiv', async () => {
    const read = (file: string) => ingest(emptyDataDir(), arxivPapers, [recording('arxiv', file)], at);
    const papers = await read('query.2026-04-12.xml');
    expect(papers).toHaveLength(10);
    expect(papers.find(({ id }) => id === '2202.12139')?.categories).toContain('cs.SE');
    await expect(read('error-400.xml')).rejects.toThrow('incorrect id format');
    await expect(read('empty.xml')).rejects.toThrow('no papers');
  });

  test('Hacker News', async () => {
    const files = ['topstories.2014-10.json', 'item-story.2014-10.json'].map((file) => recording('hacker-news', file));
    expect(await ingest(emptyDataDir(), hackerNewsStories, files, at)).toMatchObject([
      { id: 8422599, title: 'Hacker News API', score: 815, submittedAt: 1412703525000 },
    ]);
  });
});
