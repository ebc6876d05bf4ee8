import type { Core } from "../core/core";
import type { Closure } from "../core/events";
import { reasonOf, retryDelay, sleep } from "./backoff";
import type { Connection } from "./connection";

/** What a redialer works with. */
export interface Line {
  core: Pick<Core, "connect" | "disconnect" | "receiveStream" | "receiveDatagram">;
  dial(): Promise<Connection>;
  /** Called after each datagram. */
  heard(): void;
  /** Called when an attempt fails or a connection ends, and another will follow. */
  retrying(reason: string): void;
}

/** Keeps the client connected, for as long as it takes, until the server says that it is no use. */
export class Redialer {
  /** How many connections have been opened. */
  connections = 0;
  private failures = 0;
  private end: ((closure: Closure) => void) | undefined;

  constructor(private readonly line: Line) {}

  /** Resolves with the reason for a final refusal. */
  async run(): Promise<string> {
    for (;;) {
      const { reason, retry } = await this.line.dial().then(
        (connection) => this.play(connection),
        (error: unknown) => ({ reason: reasonOf(error), retry: true }),
      );
      if (!retry) return reason;
      this.line.retrying(reason);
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
    this.connections++;
    return new Promise((resolve) => {
      this.end = (closure) => {
        connection.close();
        resolve(closure);
      };
      core.connect(connection);
      connection.listen({
        stream: (data) => core.receiveStream(data),
        datagram: (data) => {
          core.receiveDatagram(data);
          this.line.heard();
        },
        lost: () => core.disconnect("The connection was lost."),
      });
    });
  }
}
