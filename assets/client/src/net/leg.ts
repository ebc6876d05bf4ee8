import type { Connection, Receiver } from "./connection";
import { Inbox } from "./inbox";

/** One connection, for as long as the client listens to it. */
export class Leg {
  /** Whether a datagram has come. */
  heard = false;
  private muted = false;
  private readonly openedAt = performance.now();
  private readonly inbox: Inbox;

  constructor(
    readonly connection: Connection,
    private readonly receiver: Receiver,
  ) {
    this.inbox = new Inbox((data) => receiver.datagram(data));
  }

  get ageMs(): number {
    return performance.now() - this.openedAt;
  }

  listen(): void {
    this.connection.listen({
      stream: (data) => this.muted || this.receiver.stream(data),
      datagram: (data) => {
        this.heard = true;
        if (!this.muted) this.inbox.add(data);
      },
      lost: () => this.muted || this.receiver.lost(),
    });
  }

  /** Stops listening, but leaves the connection open, so that the room does not see the player leave. */
  mute(): void {
    this.muted = true;
    this.inbox.close();
  }

  close(): void {
    this.mute();
    this.connection.close();
  }
}
