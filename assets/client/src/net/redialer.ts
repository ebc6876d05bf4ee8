import type { Core } from "../core/core";
import type { Closure } from "../core/events";
import { reasonOf, retryDelay, sleep } from "./backoff";
import type { Transport } from "./connection";
import type { Way } from "./journey";
import { Leg } from "./leg";
import { Refusal } from "./refusal";

/** What a redialer works with. */
export interface Line {
  core: Pick<Core, "connect" | "disconnect" | "receiveStream" | "receiveDatagram">;
  /** `suspect` is a transport that has just connected but carried no snapshot. */
  dial(suspect: Transport | undefined, signal: AbortSignal): Promise<Way>;
  /** Says that the node in use has failed or sent the player away, so that another is tried first. */
  passOver(): void;
  /** Called after each datagram. */
  heard(): void;
  /** Called when an attempt fails or a connection ends, and another will follow. */
  retrying(reason: string): void;
}

/** Snapshots come 30 times a second, so this long without one is an outage, not a loss. */
export const outageMs = 1000;
/** A connection that lasts this long with no snapshot was not just turned away. */
export const suspicionMs = 5000;
/** One that is over sooner counts as a failure, so a room that keeps closing is not hammered. */
export const soundMs = 2000;

/** Keeps the client connected, for as long as it takes, until the server says that it is no use. */
export class Redialer {
  /** How many connections have been opened. */
  connections = 0;
  private leg: Leg | undefined;
  /** The silent connection that `leg` is taking over from. */
  private replaced: Leg | undefined;
  private dialing: AbortController | undefined;
  private suspect: Transport | undefined;
  private failures = 0;
  private finish: ((closure: Closure) => void) | undefined;

  constructor(private readonly line: Line) {}

  /** That of the connection that is open. */
  get transport(): Transport | undefined {
    return this.leg?.connection.transport;
  }

  /** Resolves with a final refusal. */
  run(): Promise<Closure> {
    return new Promise((resolve) => {
      this.finish = resolve;
      void this.redial();
    });
  }

  /** Takes how long the server has been silent, not counting the page's own pauses. */
  observe(silenceMs: number): void {
    if (!this.leg) return;
    if (silenceMs <= (this.leg.heard ? outageMs : suspicionMs)) this.stopDialing();
    else if (!this.dialing) this.replace(this.leg);
  }

  /** Says that the client is in a room. */
  entered(): void {
    this.replaced?.close();
    this.replaced = undefined;
  }

  /** Says that the client has finished with the current connection. */
  closed(closure: Closure): void {
    if (!closure.retry) this.stop(closure);
    const { leg } = this;
    if (!leg) return;
    this.hangUp();
    this.line.retrying(closure.reason);
    if (!this.dialing) this.replace(leg);
  }

  /** Ends for good. */
  stop(closure: Closure): void {
    this.stopDialing();
    this.hangUp();
    this.finish?.(closure);
  }

  private hangUp(): void {
    for (const leg of [this.leg, this.replaced]) leg?.close();
    this.leg = this.replaced = undefined;
  }

  private stopDialing(): void {
    this.dialing?.abort();
    this.dialing = this.suspect = undefined;
  }

  private replace({ heard, ageMs, connection }: Leg): void {
    if (heard && ageMs > soundMs) this.failures = 0;
    if (!heard && ageMs > suspicionMs) this.suspect = connection.transport;
    this.line.passOver();
    void this.redial();
  }

  private async redial(): Promise<void> {
    const dialing = (this.dialing = new AbortController());
    let waitMs = 0;
    do {
      // Even the shortest timer takes a second or more in a hidden tab.
      if ((waitMs += retryDelay(this.failures++)) > 0) await sleep(waitMs);
      if (this.dialing === dialing) waitMs = await this.attempt(dialing.signal);
    } while (this.dialing === dialing);
  }

  /** Returns how long the server asks the page to wait before another. */
  private async attempt(signal: AbortSignal): Promise<number> {
    const { suspect } = this;
    this.suspect = undefined;
    const way = await this.line.dial(suspect, signal).catch((error: unknown) => ({ error }));
    if (!("error" in way)) {
      if (signal.aborted) way.connection.close();
      else this.play(way);
      return 0;
    }
    if (signal.aborted) return 0;
    const refusal = way.error instanceof Refusal ? way.error : Refusal.unreachable(reasonOf(way.error));
    if (!refusal.passing) this.stop({ reason: refusal.message, retry: false });
    else if (!this.leg) this.line.retrying(refusal.message);
    return refusal.waitMs;
  }

  private play({ connection, ticket }: Way): void {
    const { core } = this.line;
    this.dialing = undefined;
    if (this.leg) this.setAside(this.leg);
    this.connections++;
    this.leg = new Leg(connection, {
      stream: (data) => core.receiveStream(data),
      datagram: (data) => {
        this.stopDialing();
        core.receiveDatagram(data);
        this.line.heard();
      },
      lost: () => core.disconnect("The connection was lost."),
    });
    core.connect(connection, ticket);
    this.leg.listen();
  }

  private setAside(silent: Leg): void {
    const reason = "The server stopped answering.";
    this.replaced?.close();
    [this.replaced, this.leg] = [silent, undefined];
    silent.mute();
    this.line.core.disconnect(reason);
    this.line.retrying(reason);
  }
}
