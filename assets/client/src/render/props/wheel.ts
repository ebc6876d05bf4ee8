import { MathUtils, TorusGeometry } from "three";
import type { Triple, Vehicle } from "../../core/level";
import type { ModelBuilder } from "../art/model";
import { alongX, quarterTurn } from "./prop";

/** The largest drawn wheel. It is larger than the probe that carries the cart, and touches the same ground. */
export const wheelRadius = 0.44;
/** How far a wheel's middle stands out from the deck's side. */
const wheelOffset = 0.11;
/** A wheel that is mounted no further in than this from the deck's side is drawn beside the deck. */
const sideMargin = 0.15;

/** Where a wheel is drawn, in its vehicle's frame. `y` is its mount's. */
export interface WheelPlace {
  x: number;
  y: number;
  z: number;
  radius: number;
}

/** Puts a wheel at each mount, as large as the deck above it and the next wheel allow. */
export function placeWheels([width]: Triple, { mounts, probeRadius }: Vehicle): WheelPlace[] {
  return mounts.map(([x, y, z], wheel) => {
    if (Math.abs(x) < width / 2 - sideMargin) return { x, y, z, radius: probeRadius };
    const wheelbase = Math.abs(z - (mounts[(wheel + 2) % mounts.length]?.[2] ?? Infinity));
    const radius = MathUtils.clamp(wheelbase * 0.48, probeRadius, wheelRadius);
    return { x: Math.sign(x) * Math.max(Math.abs(x), width / 2 + wheelOffset), y, z, radius };
  });
}

/** A spoked wheel on an axle along X. */
export function drawWheel(model: ModelBuilder): void {
  const rim = wheelRadius;
  const ring = (inner: number, outer: number, half: number): [number, number][] => [
    [inner, -half],
    [outer, -half],
    [outer, -half],
    [outer, half],
    [outer, half],
    [inner, half],
    [inner, half],
    [inner, -half],
  ];
  model.turned(["iron"], ring(rim - 0.028, rim, 0.046), undefined, alongX, 20);
  model.turned(["timber"], ring(rim - 0.09, rim - 0.028, 0.036), undefined, alongX, 20);
  for (let spoke = 0; spoke < 5; spoke++) {
    model.box(["timber"], [0.034, 2 * rim - 0.12, 0.04], undefined, [(spoke * Math.PI) / 5, 0, 0]);
  }
  model.turned(
    ["brass"],
    [
      [0, -0.13],
      [0.05, -0.115],
      [0.06, -0.07],
      [0.095, -0.04],
      [0.095, 0.04],
      [0.06, 0.07],
      [0.05, 0.115],
      [0, 0.13],
    ],
    undefined,
    alongX,
  );
  model.add(["brass"], new TorusGeometry(0.1, 0.014, 4, 12), undefined, [0, quarterTurn, 0]);
}
