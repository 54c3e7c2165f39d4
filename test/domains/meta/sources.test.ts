import { expect, test } from 'bun:test';
import { describeTool } from '../../../src/domains/meta/tools/describe-tool.ts';
import { getSources } from '../../../src/domains/meta/tools/get-sources.ts';
import { callDemo, callsOn } from '../../support/calls.ts';
import { emptyDataDir } from '../../support/folders.ts';

test('get_sources gives each provider its state, and the switch that would turn it on', async () => {
  const call = callsOn(emptyDataDir(), { choice: { enable: [], commercial: true } });
  const rowOf = async (query: string) => (await call(getSources, { view: 'providers', query })).providers[0];
  expect(await rowOf('gdacs')).toMatchObject({ status: 'pending', terms: 'open' });
  expect((await rowOf('kalshi')).sources[0]).toMatchObject({
    state: 'unconfigured',
    hint: expect.stringContaining('--enable kalshi'),
  });
  expect((await rowOf('polymarket')).sources[0].hint).toContain('--commercial');
});

test('the soft errors of the contract are ordinary results', async () => {
  expect(await callDemo(getSources, { view: 'all' })).toMatchObject({
    view: 'summary',
    origin: 'demo',
    error: expect.stringContaining('view'),
  });
  expect(await callDemo(describeTool, {})).toMatchObject({ error: 'missing_tool_name' });
  expect(await callDemo(describeTool, { tool_name: 'get_source' })).toMatchObject({
    error: 'unknown_tool',
    available: expect.arrayContaining(['get_sources']),
  });
});
