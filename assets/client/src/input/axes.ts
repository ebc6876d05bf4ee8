/** The physical keys of each control. */
const controls = new Map<string, Control>([
  ["KeyW", "forward"],
  ["ArrowUp", "forward"],
  ["KeyS", "back"],
  ["ArrowDown", "back"],
  ["KeyA", "left"],
  ["ArrowLeft", "left"],
  ["KeyD", "right"],
  ["ArrowRight", "right"],
  ["ShiftLeft", "handbrake"],
  ["ShiftRight", "handbrake"],
]);

type Control = "forward" | "back" | "left" | "right" | "handbrake";

const tickMs = 1000 / 60;

/** Turns held keys into two axes and the handbrake. A tap, however short, lasts for a tick. */
export class Axes {
  forward = 0;
  right = 0;
  handbrake = false;
  private lastSample = 0;
  private readonly keys = new Map<string, { control: Control; held: boolean; firstSample?: number }>();

  /** Whether a key is one of those that are held. */
  static uses(code: string): boolean {
    return controls.has(code);
  }

  press(code: string): void {
    const control = controls.get(code);
    if (control) this.keys.set(code, { control, held: true });
  }

  release(code: string): void {
    const key = this.keys.get(code);
    if (key) key.held = false;
  }

  /** Lets go of every key. */
  clear(): void {
    this.keys.clear();
  }

  /** Brings the axes and the handbrake up to date. */
  sample(now: number): void {
    const active = { forward: 0, back: 0, left: 0, right: 0, handbrake: 0 };
    for (const [code, key] of this.keys) {
      key.firstSample ??= now;
      // The client reads the axes once a tick, so it has seen a key that two samples a tick apart held.
      const seen = this.lastSample - key.firstSample >= tickMs;
      if (key.held || !seen) active[key.control] = 1;
      else this.keys.delete(code);
    }
    this.lastSample = now;
    this.forward = active.forward - active.back;
    this.right = active.right - active.left;
    this.handbrake = active.handbrake === 1;
  }
}
