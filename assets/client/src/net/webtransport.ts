import type { Connection, Receiver } from "./connection";
import type { Attempt } from "./race";
import type { Address } from "./http";

/** Browsers differ in which of these they have. Safari has no `writable`, and Chromium no `createWritable`. */
interface Datagrams {
  readable: ReadableStream<Uint8Array>;
  writable?: WritableStream<Uint8Array>;
  createWritable?: () => WritableStream<Uint8Array>;
  incomingHighWaterMark?: number;
  incomingMaxBufferedDatagrams?: number;
}

/** Chromium keeps one datagram unless told otherwise, and would drop the rest during a long frame. */
const bufferedDatagrams = 64;
/** Each input repeats the ones before it, so when the link backs up it is better dropped than queued. */
const maxUnsentDatagrams = 8;

const ignore = () => undefined;

/** Opens a WebTransport session and its control stream. */
export function openWebTransport({ url, certificateHashes }: Address): Attempt<Connection> {
  const hashes = (certificateHashes ?? []).map((hex) => ({ algorithm: "sha-256", value: fromHex(hex) }));
  let session: WebTransport | undefined;
  const open = async () => {
    // Without requireUnreliable a browser may settle for HTTP/2, which the server does not play over.
    session = new WebTransport(url, {
      requireUnreliable: true,
      ...(hashes.length > 0 && { serverCertificateHashes: hashes }),
    });
    session.closed.catch(ignore);
    await session.ready;
    return new SessionConnection(session, await session.createBidirectionalStream());
  };
  // Closing a session that is still connecting rejects `ready`, and does not throw.
  return { opened: open(), abandon: () => session?.close() };
}

function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

class SessionConnection implements Connection {
  readonly transport = "WebTransport";
  private readonly datagrams: Datagrams;
  private readonly datagramWriter: WritableStreamDefaultWriter<Uint8Array>;
  private readonly streamWriter: WritableStreamDefaultWriter<Uint8Array>;
  private unsent = 0;
  private open = true;

  constructor(
    private readonly session: WebTransport,
    private readonly control: ReadableWritablePair<Uint8Array, Uint8Array>,
  ) {
    this.datagrams = session.datagrams;
    this.datagrams.incomingHighWaterMark = this.datagrams.incomingMaxBufferedDatagrams = bufferedDatagrams;
    const writable = this.datagrams.createWritable?.() ?? this.datagrams.writable;
    if (!writable) throw new Error("This browser cannot send datagrams.");
    this.datagramWriter = writable.getWriter();
    this.streamWriter = control.writable.getWriter();
  }

  // A failed write needs no handling: the control stream fails with it, and that is reported.
  sendStream(data: Uint8Array): void {
    this.streamWriter.write(data).catch(ignore);
  }

  sendDatagram(data: Uint8Array): void {
    if (this.unsent >= maxUnsentDatagrams) return;
    this.unsent++;
    this.datagramWriter.write(data).then(this.sent, this.sent);
  }

  listen(receiver: Receiver): void {
    void this.pump(this.datagrams.readable, (data) => receiver.datagram(data));
    // Only the stream's end counts as a loss, so that a goodbye on it is read first.
    void this.pump(this.control.readable, (data) => receiver.stream(data)).then(() => {
      if (!this.open) return;
      this.close();
      receiver.lost();
    });
  }

  close(): void {
    if (this.open) this.session.close();
    this.open = false;
  }

  private readonly sent = () => {
    this.unsent--;
  };

  private async pump(source: ReadableStream<Uint8Array>, deliver: (data: Uint8Array) => void): Promise<void> {
    const reader = source.getReader();
    for (;;) {
      const chunk = await reader.read().catch(ignore);
      if (!chunk?.value || !this.open) return;
      deliver(chunk.value);
    }
  }
}
