import type { Closure } from "./core/events";
import type { Status } from "./hud/words";

/** Snapshots come 30 times a second, so this long without one is an outage, not a loss. */
const noticedSilenceMs = 1000;

/** Works out what the page should say of its connection. */
export class Standing {
  status: Status = { state: "connecting" };
  private hasEntered = false;

  /** Whether the game has broken, and must not be called again. */
  get failed(): boolean {
    return this.status.state === "failed";
  }

  /** The server has put the traveler in a room. That does not interrupt play: it may be a crossing or a repair. */
  entered(): void {
    this.hasEntered = true;
    if (!this.inRoom) this.set({ state: "loading" });
  }

  /** There is nothing to draw until a level has come. */
  lacksScenery(): void {
    if (this.inRoom) this.set({ state: "loading" });
  }

  /** Takes how long the server has been silent, and whether the page has its traveler and level. */
  observe(silenceMs: number, complete: boolean): void {
    if (!this.inRoom) return;
    if (silenceMs > noticedSilenceMs) {
      this.set({ state: "stalled", reason: `Nothing has come from it for ${Math.floor(silenceMs / 1000)} s.` });
    } else if (this.status.state !== "playing") {
      this.set({ state: complete ? "playing" : "loading" });
    }
  }

  retrying(reason: string): void {
    this.set({ state: this.hasEntered ? "reconnecting" : "waiting", reason });
  }

  refused({ reason, reload }: Closure): void {
    this.set({ state: reload ? "outdated" : "refused", reason });
  }

  fail(reason: string): void {
    this.set({ state: "failed", reason });
  }

  private get inRoom(): boolean {
    return ["loading", "playing", "stalled"].includes(this.status.state);
  }

  private set(status: Status): void {
    if (!this.failed) this.status = status;
  }
}
