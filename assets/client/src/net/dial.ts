import type { Connection, Transport } from "./connection";
import type { Address } from "./http";
import type { Reached } from "./nodes";
import { race } from "./race";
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

/**
 * Opens a connection by the first of the transports that answers. Only a node that has been reached
 * is dialed: browsers hold back new WebSockets, for up to a minute, after some have failed.
 */
export async function dial({ origin, address }: Reached, transports: readonly Transport[]): Promise<Connection> {
  const open = { WebTransport: () => openWebTransport(address), WebSocket: () => openWebSocket(origin) };
  const starters = transports.map((transport) => open[transport]);
  const connection = await race(starters, { headStartMs, timeoutMs: handshakeTimeoutMs });
  if (!connection) throw new Error(unreachable(address, transports));
  return connection;
}

function unreachable({ url }: Address, transports: readonly Transport[]): string {
  const ways = { WebTransport: `on UDP port ${new URL(url).port || "443"}`, WebSocket: "by WebSocket" };
  const tried = transports.map((transport) => ways[transport]).join(" or ");
  return `The page loads, but the game cannot be reached ${tried}. A firewall or proxy may be blocking it.`;
}
