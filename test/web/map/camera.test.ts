import { expect, test } from 'bun:test';
import { flatLens, WHOLE_WORLD } from '../../../src/web/map/camera.ts';

test('the whole map shows every point, and a closer one only those within it', () => {
  const lensAt = (zoom: number) => flatLens({ ...WHOLE_WORLD, zoom }, [840, 400], WHOLE_WORLD.longitude);
  const samoa = { latitude: -14, longitude: -171 };
  const southSandwichIslands = { latitude: -60, longitude: -27 };
  expect(lensAt(1).place(samoa)?.[0]).toBeWithin(820, 840);
  expect(lensAt(1).place(southSandwichIslands)?.[1]).toBeWithin(380, 400);
  expect(lensAt(2).place(samoa)).toBeUndefined();
});
