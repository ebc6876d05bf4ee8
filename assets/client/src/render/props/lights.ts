import { TorusGeometry } from "three";
import { placement, type ModelBuilder, type Paint } from "../art/model";
import { shadeUnder } from "../art/shade";
import { sides, type Prop } from "./prop";

/** The height of a lantern with no box, from its foot to the top of its handle. */
export const lanternHeight = 0.46;

/** A lantern one metre tall, centred on the origin. */
function drawLantern(model: ModelBuilder, metal: Paint): void {
  model.turned(metal, [
    [0, -0.5],
    [0.24, -0.5],
    [0.24, -0.45],
    [0.18, -0.38],
    [0, -0.38],
  ]);
  model.turned(
    ["flame", 0xffc85a],
    [
      [0.14, -0.38],
      [0.19, -0.22],
      [0.19, -0.08],
      [0.14, 0.08],
    ],
    undefined,
    undefined,
    8,
  );
  model.turned(metal, [
    [0, 0.07],
    [0.26, 0.07],
    [0.12, 0.22],
    [0.07, 0.29],
    [0, 0.3],
  ]);
  model.add(metal, new TorusGeometry(0.11, 0.022, 4, 10), [0, 0.37, 0]);
  for (const x of sides) {
    for (const z of sides) model.box(metal, [0.035, 0.48, 0.035], [x * 0.14, -0.15, z * 0.14]);
  }
}

function scaled(model: ModelBuilder, height: number, y: number, draw: () => void): void {
  const frame = placement([0, 0, 0]).makeScale(height, height, height).setPosition(0, y, 0);
  model.within(frame, draw);
}

export const lantern: Prop = (model, { size: [, height], paint }) => {
  scaled(model, height || lanternHeight, 0, () => {
    drawLantern(model, paint("brass"));
    for (const radius of [0.3, 0.4, 0.52]) model.ball(["halo", 0x1c1003], radius, [0, -0.15, 0], 2);
  });
};

/** A post with a lantern on top. */
export const lamp: Prop = (model, { size: [width, height], paint }) => {
  const [radius, foot] = [width / 2, -height / 2];
  const head = Math.min(0.9, height / 3);
  const neck = height / 2 - head;
  model.turned(
    paint("iron"),
    [
      [radius * 1.3, foot],
      [radius * 1.3, foot + 0.1],
      [radius, foot + 0.18],
      [radius * 0.85, foot + height * 0.22],
      [radius * 0.48, foot + height * 0.27],
      [radius * 0.36, neck],
    ],
    undefined,
    undefined,
    8,
  );
  for (const y of [foot + height * 0.27, neck - 0.08])
    model.ball(["brass"], [radius * 0.7, radius * 0.45, radius * 0.7], [0, y, 0]);
  scaled(model, head, neck + head / 2, () => drawLantern(model, paint("iron")));
  shadeUnder(model, width, width, foot, 0.3);
};
