import { expect, test } from 'bun:test';
import { catalogue } from '../../../src/app/catalogue.ts';
import { liveAircraft } from '../../../src/domains/aviation/datasets/live-aircraft.ts';
import { Lookups } from '../../../src/engine/call/lookups.ts';
import { demoKeys } from '../../../src/engine/collect/demo.ts';
import { MINUTE } from '../../../src/lib/time/time.ts';
import { ProviderClient } from '../../../src/outbound/downloads/provider-client.ts';
import { DEMO_NOW, seedReplies } from '../../../src/outbound/downloads/seeds.ts';
import { DataDir } from '../../../src/store/data-dir.ts';
import { tempPath } from '../../support/folders.ts';
import { standIn } from '../../support/stand-in.ts';
import { badReplies, HANG_TIMEOUT_MS, named, playing, unpaced } from './bad-replies.ts';

for (const lookup of catalogue.lookups) {
  test(`${lookup.id} reports a bad reply as a failure, never as an empty answer`, async () => {
    using dataDir = new DataDir(tempPath());
    const provider = standIn(playing(seedReplies(lookup)));
    const clock = (): number => DEMO_NOW + MINUTE;
    const providerClient = new ProviderClient(dataDir.state, { offline: false, mirror: provider.url }, clock);
    const stateOf = async (timeoutMs?: number): Promise<string> => {
      const lookups = new Lookups({
        choice: { enable: ['all'], disable: [], commercial: false, keys: demoKeys([lookup.provider]) },
        clock,
        downloadFor: () => async (request) => {
          const { bytes } = await providerClient.send(unpaced(lookup.provider), named(request, timeoutMs));
          return { name: request.name, bytes };
        },
      });
      return (await lookups.ask(lookup, lookup.example)).status.state;
    };

    expect(await stateOf()).toBe('ok');
    for (const [kind, respond] of badReplies(seedReplies(lookup))) {
      provider.respond = respond;
      const state = await stateOf(kind === 'hanging' ? HANG_TIMEOUT_MS : undefined);
      expect({ kind, state }).toEqual({ kind, state: 'failed' });
    }
  });
}

test('the demo says in words what it can answer', async () => {
  await expect(seedReplies(liveAircraft)({ name: 'other.json', url: 'https://adsb.example/' })).rejects.toThrow(
    'It has one for Germany, Iran and the callsign DMO101.',
  );
});
