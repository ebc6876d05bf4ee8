import type { Status } from "./hud/words";
import { outageMs } from "./net/redialer";

/** Works out what the page should say of its connection. */
export class Standing {
  status: Status = { state: "lobby" };
  /** Whether the journey has reached a room. Until then the client has nothing to show, or another journey's room. */
  hasEntered = false;

  /** Whether the game has broken, and must not be called again. */
  get failed(): boolean {
    return this.status.state === "failed";
  }

  /** A journey begins. */
  setOut(): void {
    this.set({ state: "connecting" });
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
    if (silenceMs > outageMs) {
      this.set({ state: "stalled", reason: `Nothing has come from it for ${Math.floor(silenceMs / 1000)} s.` });
    } else if (this.status.state !== "playing") {
      this.set({ state: complete ? "playing" : "loading" });
    }
  }

  retrying(reason: string): void {
    this.set({ state: this.hasEntered ? "reconnecting" : "waiting", reason });
  }

  /** The journey is over, and the player is back in the lobby. */
  left(): void {
    this.hasEntered = false;
    this.set({ state: "lobby" });
  }

  outdated(reason: string): void {
    this.set({ state: "outdated", reason });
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
