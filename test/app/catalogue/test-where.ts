import { test } from 'bun:test';

/** Unlike `test.if`, it does not count a test that does not apply as skipped. */
export function testWhere(applies: boolean, name: string, body: () => Promise<void>): void {
  if (applies) test(name, body);
}
