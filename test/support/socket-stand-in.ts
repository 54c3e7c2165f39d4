import type { ServerWebSocket } from 'bun';
import { onCleanUp } from './clean-up.ts';

export interface SocketStandIn {
  readonly url: string;
  /** The path and first message of each connection. */
  readonly subscriptions: { path: string; message: string }[];
}

/** A loopback WebSocket server in a provider's place. `play` runs when a client has subscribed. */
export function socketStandIn(play: (socket: ServerWebSocket<string>) => unknown): SocketStandIn {
  const subscriptions: SocketStandIn['subscriptions'] = [];
  const server = Bun.serve<string>({
    hostname: '127.0.0.1',
    port: 0,
    fetch: (request, self) =>
      self.upgrade(request, { data: new URL(request.url).pathname }) ? undefined : new Response(),
    websocket: {
      message(socket, message) {
        subscriptions.push({ path: socket.data, message: String(message) });
        play(socket);
      },
    },
  });
  onCleanUp(() => void server.stop(true));
  return { url: server.url.origin, subscriptions };
}
