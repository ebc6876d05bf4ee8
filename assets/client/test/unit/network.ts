// Stand-ins for the browser's networking, to play the browsers and the faults that the tests cannot run.

export const address = { url: "https://127.0.0.1:4433/play", certificateHashes: ["00ff10"] };

/** A WebTransport whose handshake the test decides. */
export class FakeSession {
  static made: FakeSession[] = [];
  static datagrams: () => object;
  succeed!: () => void;
  fail!: (error: Error) => void;
  isClosed = false;
  readonly ready = new Promise<void>((resolve, reject) => ([this.succeed, this.fail] = [resolve, reject]));
  readonly closed = new Promise(() => undefined);
  readonly datagrams = { readable: new ReadableStream(), ...FakeSession.datagrams() };
  /** The test writes the server's side of the control stream here. */
  readonly control = new TransformStream<Uint8Array, Uint8Array>();

  constructor(
    readonly url: string,
    readonly options: unknown,
  ) {
    FakeSession.made.push(this);
  }

  createBidirectionalStream() {
    return { readable: this.control.readable, writable: new WritableStream() };
  }

  close(): void {
    this.isClosed = true;
    this.fail(new Error("closed"));
  }
}

/** A WebSocket whose events the test fires. Nothing that is sent leaves its buffer. */
export class FakeSocket {
  static made: FakeSocket[] = [];
  readonly OPEN = 1;
  readyState = 1;
  bufferedAmount = 0;
  readonly sent: number[][] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: unknown }) => void;

  constructor(readonly url: string) {
    FakeSocket.made.push(this);
  }

  send(data: Uint8Array): void {
    this.sent.push([...data]);
    this.bufferedAmount += data.length;
  }

  close(): void {
    this.readyState = 3;
  }
}

/** Makes the globals those of a secure page, whose WebTransport has these datagrams. */
export function installNetwork(datagrams: () => object = () => ({ writable: new WritableStream() })): void {
  Object.assign(FakeSession, { made: [], datagrams });
  FakeSocket.made = [];
  Object.assign(globalThis, { isSecureContext: true, WebTransport: FakeSession, WebSocket: FakeSocket });
}

/** The one that was made last. */
export function last<T>({ made }: { made: T[] }): T {
  const found = made.at(-1);
  if (!found) throw new Error("none was made");
  return found;
}

/** What a node does with a request. A dead one throws, and a frozen one returns nothing. */
export type FakeNode = (path: string, body: Record<string, unknown>, bearer: string) => Response | undefined;

/** Makes `fetch` reach these nodes, by origin. It returns the addresses that have been asked for. */
export function installNodes(nodes: Record<string, FakeNode>): string[] {
  const asked: string[] = [];
  const fetch = (url: string, { body, headers, signal }: RequestInit) =>
    new Promise<Response>((resolve, reject) => {
      const { origin, pathname, search } = new URL(url);
      asked.push(url);
      signal?.addEventListener("abort", () => reject(new Error("aborted")));
      const fields = JSON.parse((body as string | undefined) ?? "{}") as Record<string, unknown>;
      const response = nodes[origin]?.(pathname + search, fields, new Headers(headers).get("Authorization") ?? "");
      if (response) resolve(response);
    });
  Object.assign(globalThis, { fetch });
  return asked;
}

export const deadNode: FakeNode = () => {
  throw new TypeError("Failed to fetch");
};
