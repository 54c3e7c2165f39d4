import { describe, expect, test } from 'bun:test';
import fc from 'fast-check';
import { getIntelTimeline } from '../../../src/domains/history/tools/get-intel-timeline.ts';
import { getSimilarEvents } from '../../../src/domains/history/tools/get-similar-events.ts';
import { searchIntelHistory } from '../../../src/domains/history/tools/search-intel-history.ts';
import { demoDataDir } from '../../support/folders.ts';
import { testServer } from '../../support/server.ts';
import { type Archive, archive, dayIso, dayTime, gauges, keysOf, register, wire } from './support.ts';

async function filled(): Promise<Archive> {
  const made = archive();
  await made.learn(wire, 1, [
    { key: 'attack', title: 'Tanker attacked off Oman', countries: ['OM', 'IR'], occurredAt: dayTime(0) },
    { key: 'rates', title: 'Tanker rates climb', occurredAt: dayTime(1) },
    { key: 'chinese', title: '台湾海峡发生地震', countries: ['TW'], occurredAt: dayTime(-1) },
  ]);
  const quake = { key: 'quake', countries: ['IR'], location: { latitude: 27, longitude: 56 }, occurredAt: dayTime(1) };
  await made.learn(gauges, 2, [{ ...quake, title: 'M 5.9 near İzmir' }]);
  await made.learn(gauges, 3, [{ ...quake, title: 'M 6.1 near Minab' }]);
  await made.learn(register, 2, [{ key: 'firm', title: 'Azure Falcon', countries: ['IR'] }]);
  await made.learn(register, 4, []);
  return made;
}

describe('the timeline', () => {
  test('gives the last word on each record, newest first', async () => {
    const { call } = await filled();
    const answer = await call(getIntelTimeline, { country: 'Iran' });
    expect(answer.records).toMatchObject([
      { id: 'register:firm', occurredAt: 0, ingestedAt: dayTime(4), removed: true },
      { title: 'M 6.1 near Minab', resource: 'gauges', score: 0, sourceUrl: '' },
      { id: 'wire:attack', country: 'IR', countries: ['OM', 'IR'] },
    ]);
    expect(answer).toMatchObject({ partial: false, coverageStart: dayIso(1) });
    const then = await call(getIntelTimeline, { country: 'IR', domain: 'hazards', as_of: dayIso(2) });
    expect(then.records).toMatchObject([{ title: 'M 5.9 near İzmir' }]);
  });

  test('has inclusive bounds, and says when it is cut', async () => {
    const { call } = await filled();
    const bounded = await call(getIntelTimeline, { domain: 'news', from: dayTime(-1), to: dayTime(0) });
    expect(keysOf(bounded.records)).toEqual(['attack', 'chinese']);
    expect(await call(getIntelTimeline, { domain: 'news', limit: 1, to: 0 })).toMatchObject({
      records: [{ id: 'wire:rates' }],
      partial: true,
    });
  });

  test.each([
    [{}, 'Give domain, country or both'],
    [{ domain: 'news', from: 1_770_000_000 }, 'not seconds'],
    [{ domain: 'news', from: dayTime(2), to: dayTime(1) }, 'later than to'],
  ])('refuses %j', async (args, message) => {
    await expect(archive().call(getIntelTimeline, args)).rejects.toThrow(message);
  });
});

describe('search without a model', () => {
  test('ranks by the share of the words, and says that it is lexical', async () => {
    const { call } = await filled();
    const answer = await call(searchIntelHistory, { query: 'attacks on tankers' });
    // Of 7 entries, two hold "tanker" and one "attack": ln 4.5 / (ln 4.5 + ln 8).
    expect(answer.records).toMatchObject([
      { id: 'wire:attack', score: 1, matchedBy: 'words' },
      { id: 'wire:rates', score: 0.4197 },
    ]);
    expect(answer).toMatchObject({ method: 'lexical', partial: true, note: expect.stringContaining('words alone') });
  });

  test.each([
    [{ query: '海峡' }, ['chinese']],
    [{ query: 'Taiwan' }, ['chinese']],
    [{ query: 'izmir' }, []],
    [{ query: 'izmir', as_of: dayIso(2) }, ['quake']],
    [{ query: 'minab', as_of: dayIso(2) }, []],
    [{ query: 'tanker', country: 'OM' }, ['attack']],
    [{ query: 'tanker', domain: 'hazards' }, []],
    [{ query: 'tanker', from: dayTime(1) }, ['rates']],
  ])('%j', async (args, keys) => {
    expect(keysOf((await (await filled()).call(searchIntelHistory, args)).records)).toEqual(keys);
  });

  test('filters before it ranks', async () => {
    const { learn, call } = archive();
    const crowd = Array.from({ length: 400 }, (_, at) => ({ key: `n${at}`, title: 'Strike' }));
    await learn(wire, 1, [
      { key: 'wanted', title: 'A long report that mentions a strike only once', countries: ['CL'] },
      ...crowd,
    ]);
    expect(keysOf((await call(searchIntelHistory, { query: 'strike', country: 'CL' })).records)).toEqual(['wanted']);
  });

  test('reads no query as syntax', async () => {
    const { call } = await filled();
    const piece = fc.oneof(
      fc.constantFrom('"', '*', 'NEAR(', ' AND ', 'text:', '-', '^', '\0'),
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
      expect(keysOf((await call(searchIntelHistory, { query: `${pieces.join('')} falcon` })).records)).toContain(
        'firm',
      );
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });

  test('similar events leave out weak matches', async () => {
    const { call } = await filled();
    const { records } = await call(getSimilarEvents, { situation: 'A tanker is attacked by drones near Oman' });
    expect(keysOf(records)).toEqual(['attack']);
  });
});

test('the routes answer through the worker, with their own limits', async () => {
  const server = await testServer({ dataDir: await demoDataDir() });
  const path = '/api/intelligence/v1';
  const found = await server.post(
    { query: 'tanker attack', domain: '', from: 0 },
    { path: `${path}/search-intel-history` },
  );
  expect(found.body.records[0].title).toMatch(/tanker/i);
  const similar = await server.post({ situation: 'truce agreed in Sudan' }, { path: `${path}/get-similar-events` });
  expect(similar.body.records[0].title).toMatch(/Sudan/);
  expect((await server.request(`${path}/get-intel-timeline?domain=news&limit=45`)).body.records).toHaveLength(45);
});
