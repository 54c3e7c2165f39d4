import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { catalogue } from '../../../src/app/catalogue.ts';
import { type Download, type Source, sourcesBehind } from '../../../src/core/dataset/dataset.ts';
import { DataUnavailable } from '../../../src/core/dataset/status.ts';
import { firstMismatch } from '../../../src/core/schema.ts';
import { demoKeys } from '../../../src/engine/collect/demo.ts';
import { isAccepted } from '../../../src/engine/collect/publish.ts';
import { runSource } from '../../../src/engine/collect/run.ts';
import { DEMO_NOW, seedDownloads } from '../../../src/outbound/downloads/seeds.ts';
import { DataDir } from '../../../src/store/data-dir.ts';
import { callsOn } from '../../support/calls.ts';
import { tempPath } from '../../support/folders.ts';
import { runs } from '../../support/fuzz-runs.ts';
import { readers } from '../../support/operations.ts';

const TOKEN = /"[^"\n]*"|[\w.:+-]+/g;
const REPLACEMENTS = [
  '',
  '0',
  '-1',
  '1e999',
  '99999999999999999',
  'null',
  '""',
  '[]',
  '{}',
  '"constructor"',
  '__proto__',
  'NaN',
];

type Damage = readonly (readonly [place: number, replacement: string])[];
const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...REPLACEMENTS)), { minLength: 1, maxLength: 3 });

/** Swaps whole values, which more often leaves a reply that decodes than flipped bytes would. */
function damaged(seeds: Download, changes: Damage): Download {
  return async (request) => {
    const { name, bytes } = await seeds(request);
    const text = Buffer.from(bytes).toString('latin1');
    const tokens = text.match(TOKEN)?.length ?? 1;
    const swaps = new Map(changes.map(([place, replacement]) => [place % tokens, replacement]));
    let index = 0;
    return {
      name,
      bytes: Buffer.from(
        text.replace(TOKEN, (token) => swaps.get(index++) ?? token),
        'latin1',
      ),
    };
  };
}

function toolsReading(source: Source) {
  return readers.filter(
    ({ kind, reads }) =>
      kind === 'tool' &&
      reads.some((read) => (read.kind === 'source' || read.kind === 'derived') && sourcesBehind(read).includes(source)),
  );
}

test.each(catalogue.sources.filter(({ fetch }) => fetch).map((source) => [source.id, source] as const))(
  'a damaged reply to %s is refused, or gives answers that fit their schemas',
  async (_, source) => {
    using dataDir = new DataDir(tempPath());
    dataDir.dedicateTo('demo');
    const call = callsOn(dataDir);
    let fetchedAt = DEMO_NOW - 10_000;
    const property = fc.asyncProperty(damage, async (changes) => {
      const input = { download: damaged(seedDownloads(source, 3), changes), keys: demoKeys([source.provider]) };
      const outcome = await runSource(dataDir.data, {
        catalogue,
        source,
        origin: 'demo',
        fetchedAt: ++fetchedAt,
        force: true,
        input,
      });
      if (!isAccepted(outcome)) return;
      expect(outcome.findingsError).toBeUndefined();
      for (const tool of toolsReading(source)) {
        const answer = await call(tool, tool.example).catch((error: unknown) => {
          if (!(error instanceof DataUnavailable)) throw error;
        });
        if (answer) expect(firstMismatch(tool.output, answer), tool.name).toBeUndefined();
      }
    });
    await fc.assert(property, { ...runs(3), endOnFailure: true });
  },
);
