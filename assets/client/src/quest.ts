import type { PerspectiveCamera } from "three";
import type { Frame } from "./core/frame";
import { prefersStillness } from "./hud/dom";
import { goalOf, Guide } from "./hud/goal";
import type { Labels } from "./input/labels";
import type { Cues } from "./show/cues";

/** A traveler's keepsakes come just after each room does, and are not news. */
const settleMs = 1500;

/** Follows the player through a world's goals, and cheers each keepsake that moves them on. */
export class Quest {
  private readonly guide: Guide;
  private keepsakes: readonly string[] = [];
  private enteredAt = 0;

  constructor(
    private readonly frame: Frame,
    labels: Labels,
    private readonly cues: Pick<Cues, "hear">,
  ) {
    this.guide = new Guide(labels);
  }

  entered(now: number): void {
    this.enteredAt = now;
  }

  keep(keepsakes: readonly string[], now: number): void {
    const { frame, cues } = this;
    const [before, goal] = [goalOf(frame, this.keepsakes), goalOf(frame, keepsakes)];
    this.keepsakes = keepsakes;
    if (goal === before || !frame.self || now - this.enteredAt < settleMs) return;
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
