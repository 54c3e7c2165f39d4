import { expect, test } from 'bun:test';
import { arxivPapers } from '../../../src/domains/research/datasets/arxiv-papers.ts';
import { hackerNewsStories } from '../../../src/domains/research/datasets/hacker-news-stories.ts';
import { parseRun } from '../../../src/engine/collect/parse.ts';
import { DEMO_NOW } from '../../../src/outbound/downloads/seeds.ts';
import { documentOf } from '../../support/folders.ts';
import { editedSeeds, parseOf } from '../../support/parsed.ts';

test('a category that arXiv refuses keeps its papers', async () => {
  const documents = editedSeeds(arxivPapers);
  const { data: previous } = await parseOf(arxivPapers, ...documents);
  const arrived = documents.filter(({ name }) => name !== 'cs.CR.xml');
  const context = { now: DEMO_NOW, previous, list: () => [], byHand: false, force: false };
  const { data, missing } = await parseRun(arxivPapers, arrived, context);
  expect(data).toEqual(expect.arrayContaining(previous));
  expect(missing).toBe('Not updated: cs.CR.');
});

test('a bad story costs only itself', async () => {
  const story = (id: number, fields: object) =>
    documentOf(`${id}.json`, { id, title: 'A', time: 1_789_000_000, ...fields });
  const { data, missing } = await parseOf(
    hackerNewsStories,
    documentOf('topstories.json', [1, 2, 3, 4]),
    story(1, { score: 'many', url: null }),
    story(2, { title: null }),
    story(3, { time: 4_070_908_800 }),
    documentOf('4.json', '<html>'),
  );
  expect(data).toEqual([
    { id: 1, title: 'A', url: 'https://news.ycombinator.com/item?id=1', submittedAt: 1_789_000_000_000 },
  ]);
  expect(missing).toStartWith('1 of 4 stories did not arrive. Left out 2 bad rows: 2 (');
});
