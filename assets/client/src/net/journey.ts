import type { Connection, Transport } from "./connection";
import type { Admission, Desk, Wish } from "./desk";
import { dial } from "./dial";

/** An open connection, and the ticket to greet the server with. */
export interface Way {
  connection: Connection;
  ticket: string;
}

/** Gets one traveler a fresh ticket and a connection, as often as it takes, from whichever node answers. */
export class Journey {
  /** `admission` is one that the lobby has just had, for the first connection. */
  constructor(
    private readonly desk: Desk,
    private wish: Wish,
    private admission?: Admission,
  ) {
    if (admission) this.wish = { ...wish, journey: admission.journey };
  }

  get id(): string {
    return this.wish.journey ?? "";
  }

  /** The traveler is stored by now, so from here on they are continued, wherever they have gone. */
  entered(): void {
    this.wish = { route: "continue", region: this.wish.region, journey: this.id };
  }

  async dial(transports: readonly Transport[], signal: AbortSignal): Promise<Way> {
    const { desk, admission } = this;
    this.admission = undefined;
    const node = await desk.nodes.reach();
    signal.throwIfAborted();
    const { ticket, journey } = admission ?? (await desk.admit(this.wish, node.origin, signal));
    signal.throwIfAborted();
    // An account's new traveler has another key on each try, until one is stored.
    this.wish = { ...this.wish, journey };
    try {
      return { ticket, connection: await dial(node, transports) };
    } catch (error) {
      desk.nodes.passOver(node.origin);
      throw error;
    }
  }
}
