import { CapsuleGeometry, SphereGeometry, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { Part } from "../../core/level";
import { frameOf, type ModelBuilder, type Paint } from "../art/model";
import type { Fit } from "./prop";

const gores = 6;

/** Draws an object as the shapes that it collides as. */
export function drawParts(model: ModelBuilder, fit: Fit, parts: readonly Part[]): void {
  for (const part of parts) model.within(frameOf(part), () => drawPart(model, fit.paint("stone"), part));
}

function drawPart(model: ModelBuilder, paint: Paint, { form, size, points }: Part): void {
  const radius = size[0] / 2;
  // Small things need few sides to look round.
  const around = gores * (radius < 0.15 ? 2 : radius < 1.5 ? 4 : 8);
  switch (form) {
    case "box":
      model.box(paint, size);
      break;
    case "sphere":
      drawBall(model, paint, radius, around);
      break;
    case "capsule":
      model.add(paint, new CapsuleGeometry(radius, Math.max(0, size[1] - size[0]), around / 6, around));
      break;
    case "hull":
      model.add(paint, new ConvexGeometry(points.map((point) => new Vector3(...point))));
      break;
  }
}

/** A cloth ball is sewn from dyed and plain gores, or it could not be seen to roll. */
function drawBall(model: ModelBuilder, paint: Paint, radius: number, around: number): void {
  const sweep = (2 * Math.PI) / gores;
  for (let gore = 0; gore < gores; gore++) {
    const plain = paint[0] === "cloth" && gore % 2 === 1;
    model.add(plain ? ["cloth"] : paint, new SphereGeometry(radius, around / gores, around / 2, gore * sweep, sweep));
  }
}
