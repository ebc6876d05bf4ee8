import { Color, CircleGeometry, PlaneGeometry } from "three";
import { colorBy, type ModelBuilder } from "./model";

/** How far shade floats above the ground, to be drawn in front of it. */
const lift = 0.025;
const clear = new Color(1, 1, 1);
const dark = new Color(0.36, 0.37, 0.42);

/** Darkens the ground at height `y` under a rectangle, fading out over `spread`. */
export function shadeUnder(model: ModelBuilder, width: number, depth: number, y: number, spread: number): void {
  const patch = new PlaneGeometry(3, 3, 3, 3).rotateX(-Math.PI / 2);
  colorBy(patch, ({ x, z }) => (Math.abs(x) < 1 && Math.abs(z) < 1 ? dark : clear));
  const positions = patch.getAttribute("position");
  for (let i = 0; i < positions.count; i++) {
    const [x, z] = [positions.getX(i), positions.getZ(i)];
    const [outX, outZ] = [Number(Math.abs(x) > 1), Number(Math.abs(z) > 1)];
    const reach = outX && outZ ? spread * Math.SQRT1_2 : spread;
    positions.setXYZ(i, Math.sign(x) * (width / 2 + outX * reach), 0, Math.sign(z) * (depth / 2 + outZ * reach));
  }
  model.add(["shade"], patch, [0, y + lift, 0]);
}

/** A round patch of shade on the ground at the origin. */
export function shadeSpot(model: ModelBuilder, radius: number): void {
  const spot = new CircleGeometry(radius, 12).rotateX(-Math.PI / 2);
  model.add(
    ["shade"],
    colorBy(spot, (point) => (point.length() < radius / 2 ? dark : clear)),
    [0, lift, 0],
  );
}
