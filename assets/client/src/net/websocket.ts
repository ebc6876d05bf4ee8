import type { Connection, Receiver } from "./connection";
import type { Attempt } from "./race";

/** A message's first byte says what the rest of it is. */
const kinds = { stream: 0, datagram: 1 };
/** The most that the server takes after that byte. */
const maxPayload = 16_384;
/** About a third of a second of inputs. Each repeats the ones before it, so more are better dropped than queued. */
export const maxBufferedBytes = 1024;

/** Opens a WebSocket to the node at an origin. */
export function openWebSocket(origin: string): Attempt<Connection> {
  let socket: WebSocket | undefined;
  const opened = new Promise<Connection>((resolve, reject) => {
    const opening = (socket = new WebSocket(`${origin.replace(/^http/, "ws")}/play`));
    opening.binaryType = "arraybuffer";
    opening.onopen = () => resolve(new SocketConnection(opening));
    opening.onclose = () => reject(new Error("The WebSocket closed."));
  });
  return { opened, abandon: () => socket?.close() };
}

class SocketConnection implements Connection {
  readonly transport = "WebSocket";

  constructor(private readonly socket: WebSocket) {}

  sendStream(data: Uint8Array): void {
    for (let at = 0; at < data.length; at += maxPayload) this.send(kinds.stream, data.subarray(at, at + maxPayload));
  }

  sendDatagram(data: Uint8Array): void {
    if (this.socket.bufferedAmount < maxBufferedBytes) this.send(kinds.datagram, data);
  }

  listen(receiver: Receiver): void {
    this.socket.onmessage = ({ data }) => {
      const message = data instanceof ArrayBuffer ? new Uint8Array(data) : undefined;
      if (message?.[0] === kinds.stream) receiver.stream(message.subarray(1));
      else if (message?.[0] === kinds.datagram) receiver.datagram(message.subarray(1));
      else lose();
    };
    const lose = (this.socket.onclose = () => {
      this.close();
      receiver.lost();
    });
  }

  close(): void {
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private send(kind: number, data: Uint8Array): void {
    if (this.socket.readyState !== this.socket.OPEN) return;
    const message = new Uint8Array(1 + data.length);
    message[0] = kind;
    message.set(data, 1);
    this.socket.send(message);
  }
}
