import type { Core } from "../core/core";
import type { Closure } from "../core/events";
import { reasonOf, retryDelay, sleep } from "./backoff";
import type { Connection, Transport } from "./connection";
import { Inbox } from "./inbox";

/** What a redialer works with. */
export interface Line {
  core: Pick<Core, "connect" | "disconnect" | "receiveStream" | "receiveDatagram">;
  /** `suspect` is a transport that has just connected but carried no snapshot. */
  dial(suspect: Transport | undefined): Promise<Connection>;
  /** Called after each datagram. */
  heard(): void;
  /** Called when an attempt fails or a connection ends, and another will follow. */
  retrying(reason: string): void;
}

/** A connection that lasts this long with no snapshot was not just turned away. */
const suspicionMs = 5000;

/** Keeps the client connected, for as long as it takes, until the server says that it is no use. */
export class Redialer {
  /** How many connections have been opened. */
  connections = 0;
  /** That of the connection that is open. */
  transport: Transport | undefined;
  private suspect: Transport | undefined;
  private failures = 0;
  private end: ((closure: Closure) => void) | undefined;

  constructor(private readonly line: Line) {}

  /** Resolves with a final refusal. */
  async run(): Promise<Closure> {
    for (;;) {
      const { suspect } = this;
      this.suspect = undefined;
      const closure = await this.line.dial(suspect).then(
        (connection) => this.play(connection),
        (error: unknown) => ({ reason: reasonOf(error), retry: true }),
      );
      if (!closure.retry) return closure;
      this.line.retrying(closure.reason);
      await sleep(retryDelay(this.failures++));
    }
  }

  /** Says that the client is in a room, so the next failure is the first. */
  entered(): void {
    this.failures = 0;
  }

  /** Says that the client has finished with the current connection. */
  closed(closure: Closure): void {
    this.end?.(closure);
  }

  private play(connection: Connection): Promise<Closure> {
    const { core } = this.line;
    const openedAt = performance.now();
    let heard = false;
    const inbox = new Inbox((data) => {
      core.receiveDatagram(data);
      this.line.heard();
    });
    this.connections++;
    this.transport = connection.transport;
    return new Promise((resolve) => {
      this.end = (closure) => {
        this.end = this.transport = undefined;
        if (!heard && performance.now() - openedAt > suspicionMs) this.suspect = connection.transport;
        inbox.close();
        connection.close();
        resolve(closure);
      };
      core.connect(connection);
      connection.listen({
        stream: (data) => core.receiveStream(data),
        datagram: (data) => {
          heard = true;
          inbox.add(data);
        },
        lost: () => core.disconnect("The connection was lost."),
      });
    });
  }
}
