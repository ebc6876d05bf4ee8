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

/** Takes the controls as they are from a moment on. Moments never go back. */
export type Steer = (moment: number, forward: number, right: number, handbrake: boolean) => void;

/**
 * Turns keys into two axes and the handbrake, and passes on each change with the moment that it
 * happened, however late the page hears of it. A tap, however short, lasts for a tick.
 */
export class Axes {
  private readonly keys = new Map<string, { control: Control; from: number; until: number }>();
  /** The last moment that was passed on. */
  private moment = 0;

  constructor(private readonly steer: Steer) {}

  /** Whether a key is one of those that are held. */
  static uses(code: string): boolean {
    return controls.has(code);
  }

  press(code: string, moment: number): void {
    const control = controls.get(code);
    if (!control) return;
    this.endKeys(moment);
    this.keys.set(code, { control, from: Math.max(moment, this.moment), until: Infinity });
    this.send(moment);
  }

  release(code: string, moment: number): void {
    const key = this.keys.get(code);
    if (!key) return;
    key.until = Math.max(moment, key.from + tickMs);
    this.advance(moment);
  }

  /** Lets go of every key at once. */
  clear(moment: number): void {
    this.endKeys(moment);
    this.keys.clear();
    this.send(moment);
  }

  /** Brings the client up to a moment. */
  advance(moment: number): void {
    this.endKeys(moment);
    this.send(moment);
  }

  /** Ends the keys that have been released by a moment, each at its own. */
  private endKeys(moment: number): void {
    const ended = [...this.keys].filter(([, key]) => key.until <= moment);
    for (const [code, { until }] of ended.sort(([, a], [, b]) => a.until - b.until)) {
      this.keys.delete(code);
      this.send(until);
    }
  }

  private send(moment: number): void {
    const held = { forward: 0, back: 0, left: 0, right: 0, handbrake: 0 };
    for (const { control } of this.keys.values()) held[control] = 1;
    this.moment = Math.max(this.moment, moment);
    this.steer(this.moment, held.forward - held.back, held.right - held.left, held.handbrake === 1);
  }
}
