import type { Link } from "../core/core";

/** The ways to reach a server. The protocol over them is the same. */
export type Transport = "WebTransport" | "WebSocket";

/** Hears a connection. Nothing arrives after `lost`, or after the connection's `close`. */
export interface Receiver {
  stream(data: Uint8Array): void;
  datagram(data: Uint8Array): void;
  lost(): void;
}

/** A way to move bytes to and from the server. */
export interface Connection extends Link {
  readonly transport: Transport;
  listen(receiver: Receiver): void;
  close(): void;
}
