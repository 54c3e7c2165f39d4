import assert from 'node:assert/strict';
import { connect, type Socket } from 'node:net';
import { MINUTE, SECOND } from '../../src/lib/time/time.ts';
import { megabytesOf, scratchFolder } from '../bench/support/executable.ts';
import { meteredKey, Server, until } from '../bench/support/running.ts';
import type { Trial } from './trial.ts';

const OF_EACH_KIND = 50;
const LIST = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';

export const slowClients: Trial = async ({ isShort }) => {
  const data = scratchFolder();
  const key = await meteredKey(data);
  await using server = await Server.start(data, key);
  const head = (length: number): string =>
    `POST /mcp HTTP/1.1\r\nHost: localhost\r\nX-API-Key: ${key}\r\nContent-Length: ${length}\r\n\r\n`;
  const open = new Set<Socket>();
  function send(text: string): Socket {
    const socket = connect(server.port, '127.0.0.1', () => socket.write(text));
    open.add(socket);
    return socket.on('error', () => undefined).on('close', () => open.delete(socket));
  }
  const stall = (): void => {
    for (const text of ['', 'POST /mcp HTTP/1.1\r\nHo', `${head(1000)}{"jsonrpc"`]) send(text).resume();
  };
  const neverRead = (): Socket => send(head(LIST.length) + LIST).pause();

  for (let count = 0; count < OF_EACH_KIND; count++) {
    stall();
    const vanishing = send(head(1000));
    setTimeout(() => vanishing.resetAndDestroy(), SECOND);
  }
  await Bun.sleep(2 * SECOND);
  assert.equal((await server.call('get_mcp_allowance')).used, 0);
  const began = performance.now();
  if (!isShort) await until('the server has closed them', () => open.size === 0, 5 * MINUTE);
  const closedAfter = isShort ? '' : `closed within ${Math.round((performance.now() - began) / SECOND) + 2} s; `;

  for (let count = 0; count < OF_EACH_KIND; count++) neverRead();
  stall();
  await Bun.sleep(2 * SECOND);
  assert.equal((await server.call('get_mcp_allowance')).used, 0);
  const megabytes = megabytesOf(server.process.pid);
  server.process.kill();
  await until('it has stopped', () => server.process.exitCode === 0, 20 * SECOND);
  for (const socket of open) socket.destroy();
  return `${OF_EACH_KIND * 4} stalled or vanished connections held up no call; ${closedAfter}${megabytes} MB with ${OF_EACH_KIND} that never read; it still stopped`;
};
