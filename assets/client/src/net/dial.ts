import type { Attempt, Connection, Transport } from "./connection";
import { fetchAddress, type Address } from "./http";
import { openWebSocket } from "./websocket";
import { openWebTransport } from "./webtransport";

/** How long a transport is tried alone. Blocked UDP gives no sign, so only time tells. */
export const headStartMs = 1200;
export const handshakeTimeoutMs = 6000;

/** The transports to try, the best first. `wanted` is the player's choice of one, if any. */
export function transportsToTry(wanted: string | null, suspect?: Transport): Transport[] {
  const usable: Transport[] =
    isSecureContext && "WebTransport" in globalThis ? ["WebTransport", "WebSocket"] : ["WebSocket"];
  const chosen = usable.find((transport) => transport.toLowerCase() === wanted?.toLowerCase());
  if (chosen) return [chosen];
  return usable[0] === suspect ? usable.reverse() : usable;
}

/** Opens a connection to the server at an origin, by the first of the transports that answers. */
export async function dial(origin: string, transports: readonly Transport[]): Promise<Connection> {
  // A WebSocket waits for this too: browsers hold back new ones, for up to a minute, after some have failed.
  const address = await fetchAddress();
  const open = { WebTransport: () => openWebTransport(address), WebSocket: () => openWebSocket(origin) };
  const connection = await race(transports.map((transport) => open[transport]));
  if (!connection) throw new Error(unreachable(address, transports));
  return connection;
}

function unreachable({ url }: Address, transports: readonly Transport[]): string {
  const ways = { WebTransport: `on UDP port ${new URL(url).port || "443"}`, WebSocket: "by WebSocket" };
  const tried = transports.map((transport) => ways[transport]).join(" or ");
  return `The page loads, but the game cannot be reached ${tried}. A firewall or proxy may be blocking it.`;
}

/** Starts each attempt once the one before has failed or had its head start. It keeps the first that opens. */
async function race(starters: (() => Attempt)[]): Promise<Connection | undefined> {
  const running = new Set<Attempt>();
  const started: Attempt[] = [];
  const timers: ReturnType<typeof setTimeout>[] = [];
  const winner = await new Promise<{ attempt: Attempt; connection: Connection } | undefined>((finish) => {
    const startNext = () => {
      const attempt = starters.shift()?.();
      if (!attempt) return;
      started.push(attempt);
      running.add(attempt);
      timers.push(setTimeout(startNext, headStartMs));
      attempt.opened.then(
        (connection) => finish({ attempt, connection }),
        () => {
          running.delete(attempt);
          startNext();
          if (running.size === 0) finish(undefined);
        },
      );
    };
    timers.push(setTimeout(() => finish(undefined), handshakeTimeoutMs));
    startNext();
  });
  starters.length = 0;
  for (const timer of timers) clearTimeout(timer);
  for (const attempt of started) if (attempt !== winner?.attempt) attempt.abandon();
  return winner?.connection;
}
