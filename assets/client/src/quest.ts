import type { PerspectiveCamera } from "three";
import type { Frame } from "./core/frame";
import { prefersStillness } from "./hud/dom";
import { goalOf, Guide } from "./hud/goal";
import type { Labels } from "./input/labels";
import type { Cues } from "./show/cues";

/** Follows the player through a world's goals, and cheers each keepsake that moves them on. */
export class Quest {
  private readonly guide: Guide;
  private keepsakes: readonly string[] = [];
  /** The first keepsakes to come in a room are those that the traveler brought, and are not news. */
  private arriving = true;

  constructor(
    private readonly frame: Frame,
    labels: Labels,
    private readonly cues: Pick<Cues, "hear">,
  ) {
    this.guide = new Guide(labels);
  }

  entered(): void {
    this.arriving = true;
  }

  keep(keepsakes: readonly string[], now: number): void {
    const { frame, cues, arriving } = this;
    const [before, goal] = [goalOf(frame, this.keepsakes), goalOf(frame, keepsakes)];
    this.keepsakes = keepsakes;
    this.arriving = false;
    if (arriving || goal === before || !frame.self) return;
    const [at, last] = [frame.self.position.toArray(), goal === frame.room?.level?.goals?.at(-1)];
    cues.hear({ type: "sound", name: last ? "bell" : "chime", at, handle: 0, restart: true }, now);
    if (prefersStillness()) return;
    cues.hear({ type: "effect", name: last ? "confetti" : "sparkle", at }, now);
  }

  show(wanted: boolean): void {
    this.guide.show(wanted && !this.frame.self?.flying ? goalOf(this.frame, this.keepsakes) : undefined);
  }

  point(lens: PerspectiveCamera): void {
    if (this.frame.self) this.guide.point(lens, this.frame.self.position);
  }
}
