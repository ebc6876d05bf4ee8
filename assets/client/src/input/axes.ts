import type { Keymap } from "./keymap";

const controls = ["forward", "back", "left", "right", "handbrake"] as const;

type Control = (typeof controls)[number];

/** What a stick says. */
export interface Tilt {
  forward: number;
  right: number;
  handbrake: boolean;
}

const tickMs = 1000 / 60;

/** Takes the controls as they are from a moment on. Moments never go back. */
export type Steer = (moment: number, forward: number, right: number, handbrake: boolean) => void;

/**
 * Turns keys and sticks into two axes and the handbrake, and passes on each change with the moment that it
 * happened, however late the page hears of it. A tap, however short, lasts for a tick.
 */
export class Axes {
  private readonly keys = new Map<string, { control: Control; from: number; until: number }>();
  private readonly tilts = new Map<string, Tilt>();
  /** The last moment that was passed on. */
  private moment = 0;

  constructor(
    private readonly steer: Steer,
    private readonly keymap: Pick<Keymap, "actionOf">,
  ) {}

  /** Sets what a stick says from a moment on, or with nothing lets it go. */
  tilt(stick: string, tilt: Tilt | undefined, moment: number): void {
    if (tilt) this.tilts.set(stick, tilt);
    else this.tilts.delete(stick);
    this.advance(moment);
  }

  press(code: string, moment: number): void {
    const control = controls.find((control) => control === this.keymap.actionOf(code));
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
    this.tilts.clear();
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
    let [forward, right, handbrake] = [held.forward - held.back, held.right - held.left, held.handbrake === 1];
    for (const tilt of this.tilts.values()) {
      [forward, right, handbrake] = [forward + tilt.forward, right + tilt.right, handbrake || tilt.handbrake];
    }
    const limited = (axis: number) => Math.max(-1, Math.min(axis, 1));
    this.steer(this.moment, limited(forward), limited(right), handbrake);
  }
}
