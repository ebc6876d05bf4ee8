import { Color, Vector3 } from "three";
import type { Triple } from "../core/level";
import { Random } from "../render/art/random";
import type { Motes } from "../render/skills/motes";

type Range = readonly [number, number];

/** Motes that fly from one point and shrink away. `out` and `up` are how far they are thrown, and `fall` drop, in metres. */
interface Spray {
  kind: Parameters<Motes["add"]>[0];
  count: number;
  seconds: number;
  radius: number;
  out: Range;
  up: Range;
  fall?: number;
  colors: readonly number[];
}

const smoke: Spray = {
  kind: "puff",
  count: 12,
  seconds: 2.2,
  radius: 0.4,
  out: [0, 0.6],
  up: [0.4, 2.6],
  colors: [0x77736e, 0x9a968f],
};
const flash: Spray = {
  kind: "glow",
  count: 10,
  seconds: 0.35,
  radius: 0.5,
  out: [0, 0.5],
  up: [-0.3, 0.5],
  colors: [0xfff6d0],
};

/** The effects that a game can play: Effects in server/internal/room/audience.go. */
export const effects = new Map<string, readonly Spray[]>([
  [
    "sparkle",
    [
      {
        kind: "glow",
        count: 28,
        seconds: 1.2,
        radius: 0.06,
        out: [0.2, 0.9],
        up: [0, 1.6],
        colors: [0xffe27a, 0xffffff],
      },
    ],
  ],
  [
    "confetti",
    [
      {
        kind: "clod",
        count: 70,
        seconds: 2.5,
        radius: 0.09,
        out: [0.3, 2.4],
        up: [2, 4.5],
        fall: 3.5,
        colors: [0xf04a4a, 0xf7c531, 0x3fb8f0, 0x58d06a, 0xe06ae0],
      },
    ],
  ],
  ["smoke", [smoke]],
  [
    "dust",
    [
      {
        kind: "puff",
        count: 14,
        seconds: 1,
        radius: 0.25,
        out: [0.4, 1.3],
        up: [0, 0.4],
        colors: [0xead9b8, 0xd2bf9a],
      },
    ],
  ],
  [
    "splash",
    [
      {
        kind: "puff",
        count: 36,
        seconds: 0.9,
        radius: 0.09,
        out: [0.2, 1.2],
        up: [1, 2.4],
        fall: 2.2,
        colors: [0x9fd8f5, 0xffffff],
      },
    ],
  ],
  ["flash", [flash]],
  [
    "ring",
    [{ kind: "glow", count: 48, seconds: 0.9, radius: 0.12, out: [2.5, 2.5], up: [0.1, 0.1], colors: [0x8fe3ff] }],
  ],
  [
    "explosion",
    [
      { ...flash, count: 20, seconds: 0.6, radius: 0.8, out: [0.2, 1.6], up: [0, 1.8], colors: [0xf5821f, 0xfff0b8] },
      { ...smoke, radius: 0.7, out: [0.4, 2] },
      { kind: "clod", count: 24, seconds: 1.3, radius: 0.12, out: [1.5, 5], up: [2, 5], fall: 5, colors: [0x4a4038] },
    ],
  ],
]);

/** The most sprays that show at once. The oldest give way. */
export const maxSprays = 64;
/** Successive motes are this many radians apart, which spreads any number of them evenly. */
const goldenAngle = Math.PI * (3 - Math.sqrt(5));
const [point, tint] = [new Vector3(), new Color()];

/** The effects under way, in every room. They age by the clock, whoever made them, and even in a hidden tab. */
export class Sprays {
  private sprays: { spray: Spray; room: string; at: Triple; since: number }[] = [];

  get size(): number {
    return this.sprays.length;
  }

  start(room: string, effect: string, at: Triple, now: number): void {
    const fresh = (effects.get(effect) ?? []).map((spray) => ({ spray, room, at, since: now }));
    this.sprays = [...this.sprays, ...fresh].slice(-maxSprays);
  }

  expire(now: number): void {
    if (this.size > 0) this.sprays = this.sprays.filter(({ spray, since }) => now - since < spray.seconds * 1000);
  }

  /** Adds a room's motes to the next picture. They depend only on their age, so none is kept. */
  draw(motes: Pick<Motes, "add">, shown: string, now: number): void {
    for (const { spray, room, at, since } of this.sprays) {
      if (room !== shown) continue;
      const random = new Random(`spray ${since}`);
      const life = Math.max(0, now - since) / 1000 / spray.seconds;
      const thrown = 1 - (1 - life) ** 3;
      for (let mote = 0; mote < spray.count; mote++) {
        const [angle, out] = [mote * goldenAngle, random.between(...spray.out) * thrown];
        const up = random.between(...spray.up) * thrown - (spray.fall ?? 0) * life ** 2;
        point.set(at[0] + Math.cos(angle) * out, at[1] + up, at[2] + Math.sin(angle) * out);
        tint.set(spray.colors[mote % spray.colors.length] ?? 0);
        const radius = spray.radius * random.between(0.7, 1.2) * (1 - life ** 3);
        motes.add(spray.kind, point, radius, tint, mote + life * 9);
      }
    }
  }
}
