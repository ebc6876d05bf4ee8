// A traveler's parts, each about its own joint and facing -Z. White parts take the traveler's colour.
import { Color, TorusGeometry } from "three";
import type { ModelBuilder, Paint } from "../art/model";
import { Random } from "../art/random";
import { shadeSpot } from "../art/shade";
import { quarterTurn, sides } from "./prop";

/** Lengths between the joints, in metres. */
export const build = { thigh: 0.38, shin: 0.42, shoulder: 0.5, neck: 0.6, arm: 0.5 };

const dyed: Paint = ["matte"];
const darkDyed: Paint = ["matte", 0xb4b4b4];
const leather: Paint = ["matte", 0x6a4528];
const linen: Paint = ["matte", 0xf1e2bf];

export const travelerParts = {
  /** From the hips. */
  coat(model: ModelBuilder) {
    model.turned(dyed, [
      [0, -0.1],
      [0.26, -0.14],
      [0.2, 0.14],
      [0.2, 0.4],
      [0.1, 0.58],
    ]);
    model.turned(darkDyed, [
      [0.19, 0.34],
      [0.29, 0.33],
      [0.25, 0.5],
      [0.09, 0.61],
    ]);
  },
  /** From the hips: belt, scarf and pack. */
  kit(model: ModelBuilder) {
    model.turned(leather, [
      [0.218, 0.1],
      [0.208, 0.17],
    ]);
    model.box(["matte", 0xf0bf55], [0.08, 0.08, 0.03], [0, 0.135, -0.21]);
    model.add(linen, new TorusGeometry(0.11, 0.05, 5, 10), [0, 0.59, 0], [quarterTurn, 0, 0]);
    model.box(linen, [0.08, 0.24, 0.03], [0.07, 0.46, -0.255], [0.4, 0, 0.1]);
    model.box(["matte", 0x8c5d34], [0.28, 0.26, 0.12], [0, 0.33, 0.25]);
    model.box(leather, [0.3, 0.11, 0.14], [0, 0.42, 0.25]);
    model.rod(linen, [0.062, 0.062, 0.38], [0, 0.53, 0.26], [0, 0, quarterTurn]);
  },
  /** From the neck; takes the skin's colour. */
  head(model: ModelBuilder) {
    model.ball(["matte"], [0.165, 0.175, 0.165], [0, 0.17, 0], 2);
    model.ball(["matte", 0xffe2d8], 0.032, [0, 0.145, -0.165], 0);
    model.ball(["matte", 0x6a5040], [0.182, 0.17, 0.16], [0, 0.185, 0.04], 2);
    for (const side of sides) model.ball(["matte", 0x201814], [0.02, 0.028, 0.014], [side * 0.062, 0.19, -0.15], 0);
  },
  /** From the neck. */
  hat(model: ModelBuilder) {
    const tilt = [0.14, 0, 0] as const;
    model.turned(
      darkDyed,
      [
        [0, 0],
        [0.29, -0.02],
        [0.29, 0],
        [0.16, 0.035],
        [0.13, 0.14],
        [0.07, 0.19],
        [0, 0.2],
      ],
      [0, 0.275, 0],
      tilt,
    );
    model.turned(
      ["matte", 0x585858],
      [
        [0.168, 0.03],
        [0.152, 0.08],
      ],
      [0, 0.275, 0],
      tilt,
    );
  },
  /** From the shoulder. */
  sleeve(model: ModelBuilder) {
    model.rod(dyed, [0.066, 0.058, build.arm - 0.06], [0, 0.03 - build.arm / 2, 0]);
  },
  /** From the shoulder; takes the skin's colour. */
  hand(model: ModelBuilder) {
    model.ball(["matte"], 0.058, [0, 0.02 - build.arm, 0]);
  },
  /** From the hip. */
  thigh(model: ModelBuilder) {
    model.rod(["matte", 0x4a4438], [0.072, 0.088, build.thigh + 0.06], [0, -build.thigh / 2, 0]);
  },
  /** From the knee. */
  boot(model: ModelBuilder) {
    model.rod(["matte", 0x4a4438], [0.064, 0.072, 0.16], [0, -0.05, 0]);
    model.rod(leather, [0.064, 0.082, build.shin - 0.14], [0, -0.05 - build.shin / 2, 0]);
    model.ball(leather, [0.075, 0.06, 0.135], [0, 0.055 - build.shin, -0.05]);
  },
  /** From the feet. */
  shade(model: ModelBuilder) {
    shadeSpot(model, 0.55);
  },
};

/** A traveler's colours, which follow from the name, so that everyone sees the same. */
export function travelerColors(name: string): { coat: Color; skin: Color } {
  const random = new Random(name);
  const coat = new Color().setHSL(random.between(0, 1), random.between(0.32, 0.46), random.between(0.48, 0.58), "srgb");
  return { coat, skin: new Color(random.pick([0xf6cfa8, 0xe8b584, 0xc98f5e, 0x9a6640, 0x74492e])) };
}
