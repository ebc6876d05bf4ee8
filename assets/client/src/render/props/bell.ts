import { Matrix4 } from "three";
import { darkTimber, sides, type Prop } from "./prop";

/** A bell in a roofed frame, which fills the box. */
export const bell: Prop = (model, { size, paint }) => {
  const [width, height, depth] = [2.2, 2.9, 0.9];
  model.within(new Matrix4().makeScale(size[0] / width, size[1] / height, size[2] / depth), () => {
    for (const side of sides) {
      model.box(["rock"], [0.36, 0.3, 0.5], [side * 0.9, -1.3, 0]);
      model.box(darkTimber, [0.18, 2.5, 0.18], [side * 0.9, -0.05, 0]);
      model.strut(darkTimber, 0.05, [side * 0.86, 0.5, 0], [side * 0.5, 0.95, 0]);
      model.box(["tile"], [2.4, 0.06, 0.66], [0, 1.28, side * 0.26], [side * 0.55, 0, 0]);
    }
    model.box(darkTimber, [2.1, 0.18, 0.2], [0, 1, 0]);
    model.box(["iron"], [0.1, 0.34, 0.24], [0, 0.95, 0]);
    const profile = [
      [0, 0.2],
      [0.4, -0.1],
      [0.45, -0.1],
      [0.34, 0.1],
      [0.27, 0.4],
      [0.24, 0.66],
      [0.14, 0.78],
      [0, 0.8],
    ] as const;
    model.turned(paint("brass"), [...profile], undefined, undefined, 20);
    model.ball(["iron"], 0.07, [0, -0.14, 0]);
    model.rod(["matte", 0xcdb98c], [0.018, 0.018, 0.7], [0, -0.52, 0]);
    model.rod(["cloth", 0xa8402f], [0.04, 0.035, 0.26], [0, -0.85, 0]);
  });
};
