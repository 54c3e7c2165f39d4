// The time of each stored-data tool over loopback HTTP, metered, at the real size of the data and at ten times that.
import { MINUTE } from '../../src/lib/time/time.ts';
import { DEMO_NOW } from '../../src/outbound/downloads/seeds.ts';
import { DataDir } from '../../src/store/data-dir.ts';
import { percentile } from './support/executable.ts';
import { fakeClock } from './support/fake-clock.ts';
import { filledDataDir } from './support/filled-folder.ts';
import { callBody, meteredKey, Server } from './support/running.ts';
import { STORED_TOOLS } from './support/stored-tools.ts';

const CALLS = 200;

interface Timing {
  readonly first: number;
  readonly computed: number;
  readonly repeated: number;
  readonly bytes: number;
}

async function timingsAt(scale: number): Promise<Map<string, Timing>> {
  const { data } = await filledDataDir(scale);
  await using server = await Server.start(data, await meteredKey(data), [], fakeClock(DEMO_NOW + MINUTE));
  const timings = new Map<string, Timing>();
  for (const { name, args } of STORED_TOOLS) {
    let bytes = 0;
    async function timed(): Promise<number> {
      const began = performance.now();
      const reply = await (await server.post(callBody(name, args))).bytes();
      bytes = reply.length;
      const ms = performance.now() - began;
      if (!Buffer.from(reply.subarray(0, 40)).includes('"result"')) throw new Error(Buffer.from(reply).toString());
      return ms;
    }
    const first = await timed();
    const [computed, repeated]: [number[], number[]] = [[], []];
    for (let call = 0; call < CALLS; call++) repeated.push(await timed());
    using writes = new DataDir(data);
    for (let call = 0; call < CALLS; call++) {
      // Any write ends the answers that the server has kept.
      writes.data.write(() => writes.data.setFact('public-url', `${server.url}/${call}`));
      computed.push(await timed());
    }
    timings.set(name, { first, computed: percentile(computed, 0.5), repeated: percentile(repeated, 0.5), bytes });
  }
  return timings;
}

const [real, tenfold] = [await timingsAt(1), await timingsAt(10)];
const rows = [...real].map(([tool, { first, computed, repeated, bytes }]) => ({
  tool,
  'first, ms': first.toFixed(0),
  'repeated, p50': repeated.toFixed(2),
  'after a write, p50': computed.toFixed(2),
  'at 10×': tenfold.get(tool)?.computed.toFixed(2),
  kB: Math.round(bytes / 1000),
  'kB at 10×': Math.round((tenfold.get(tool)?.bytes ?? 0) / 1000),
}));
console.table(rows);
