import { Matrix4 } from "three";
import type { Vehicle } from "../../core/level";
import { placement, type ModelBuilder, type Paint } from "../art/model";
import { drawSeats } from "./cart";
import { bays, darkTimber, quarterTurn, sides, type Fit } from "./prop";

const alongZ = [quarterTurn, 0, 0] as const;
const rope: Paint = ["cloth", 0xd8bf8a];
const sawnEnd: Paint = ["matte", 0xd9b27c];

/** A raft: planks lashed across logs, with its seats. It faces -Z. */
export function drawRaft(model: ModelBuilder, fit: Fit, vehicle: Vehicle): void {
  const [width, thickness, length] = fit.size;
  drawLogs(model, fit);
  const deckLength = length - 0.5;
  const planks = bays(deckLength, 0.26);
  for (const z of planks) {
    const tone = fit.random.pick([0xffffff, 0xf2e6dc, 0xe6d8cc]);
    const size = [width - 0.1 + fit.random.around(0.06), 0.05, deckLength / planks.length - 0.02] as const;
    model.box(["timber", tone], size, [0, thickness / 2 - 0.025, z]);
  }
  model.within(placement([0, thickness / 2, 0]), () => {
    for (const side of sides) {
      const x = side * (width / 2 - 0.14);
      model.rod(darkTimber, [0.04, 0.04, deckLength + 0.1], [x, 0.02, 0], alongZ);
      for (const z of bays(deckLength, 0.8)) model.rod(rope, [0.055, 0.055, 0.09], [x, 0.02, z], alongZ);
    }
    drawSeats(model, fit, vehicle);
  });
}

/** The logs fill the box, so that the raft is drawn as deep in the water as it floats. */
function drawLogs(model: ModelBuilder, { size: [width, thickness, length], tint, random }: Fit): void {
  const logs = bays(width, Math.max(thickness, 0.25));
  const radius = width / logs.length / 2;
  const squash = (thickness * 0.92) / (2 * radius);
  model.within(new Matrix4().makeScale(1, squash, 1).setPosition(0, -thickness * 0.04, 0), () => {
    for (const x of logs) {
      const long = length - random.between(0, 0.14);
      model.rod(["bark", tint], [radius, radius, long], [x, 0, 0], alongZ, 10);
      model.rod(sawnEnd, [radius * 0.82, radius * 0.82, long + 0.02], [x, 0, 0], alongZ, 10);
    }
  });
}
