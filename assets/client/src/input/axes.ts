/** The physical keys of each direction. */
const directions = new Map<string, Direction>([
  ["KeyW", "forward"],
  ["ArrowUp", "forward"],
  ["KeyS", "back"],
  ["ArrowDown", "back"],
  ["KeyA", "left"],
  ["ArrowLeft", "left"],
  ["KeyD", "right"],
  ["ArrowRight", "right"],
]);

type Direction = "forward" | "back" | "left" | "right";

const tickMs = 1000 / 60;

/** Turns movement keys into two axes. A tap, however short, lasts for a tick. */
export class Axes {
  forward = 0;
  right = 0;
  private lastSample = 0;
  private readonly keys = new Map<string, { direction: Direction; held: boolean; firstSample?: number }>();

  /** Whether a key moves the traveler. */
  static uses(code: string): boolean {
    return directions.has(code);
  }

  press(code: string): void {
    const direction = directions.get(code);
    if (direction) this.keys.set(code, { direction, held: true });
  }

  release(code: string): void {
    const key = this.keys.get(code);
    if (key) key.held = false;
  }

  /** Lets go of every key. */
  clear(): void {
    this.keys.clear();
  }

  /** Brings `forward` and `right` up to date. */
  sample(now: number): void {
    const active = { forward: 0, back: 0, left: 0, right: 0 };
    for (const [code, key] of this.keys) {
      key.firstSample ??= now;
      // The client reads the axes once a tick, so it has seen a key that two samples a tick apart held.
      const seen = this.lastSample - key.firstSample >= tickMs;
      if (key.held || !seen) active[key.direction] = 1;
      else this.keys.delete(code);
    }
    this.lastSample = now;
    this.forward = active.forward - active.back;
    this.right = active.right - active.left;
  }
}
