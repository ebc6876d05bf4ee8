import { Color, MathUtils, type BufferGeometry } from "three";
import type { Triple } from "../../core/level";
import { colorBy, placement, sphere, type ModelBuilder } from "../art/model";
import type { Random } from "../art/random";
import { shadeUnder } from "../art/shade";
import { bays, sides, type Prop } from "./prop";

const underside = new Color(0.5, 0.62, 0.62);
const sunlit = new Color(1.35, 1.28, 0.9);

/** A lumpy ball of leaves, cool beneath and warm on top. */
export function foliage(radii: Triple, random: Random, detail = 1): BufferGeometry {
  const clump = sphere(detail);
  const positions = clump.getAttribute("position");
  const coordinates = clump.getAttribute("uv");
  clump.userData.mapped = true;
  const phase = random.between(0, 100);
  for (let i = 0; i < positions.count; i++) {
    const [x, y, z] = [positions.getX(i), positions.getY(i), positions.getZ(i)];
    const swell = 1 + 0.12 * Math.sin(x * 7 + y * 11 + z * 13 + phase);
    positions.setXYZ(i, x * swell, y * swell, z * swell);
    coordinates.setXY(i, coordinates.getX(i) * (radii[0] + radii[2]) * 2.5 + phase, coordinates.getY(i) * radii[1] * 3);
  }
  const brightness = random.between(0.85, 1.1);
  colorBy(clump, ({ y }) =>
    underside
      .clone()
      .lerp(sunlit, MathUtils.smoothstep(y, -0.8, 0.9))
      .multiplyScalar(brightness),
  );
  return clump.scale(...radii);
}

/** The box is the trunk. The crown grows above it, in proportion. */
export const tree: Prop = (model, { size: [width, height], tint, random }) => {
  const [radius, top] = [width / 2, height / 2];
  model.turned(
    ["bark"],
    [
      [radius * 1.6, -top],
      [radius * 1.05, -top + height * 0.12],
      [radius * 0.8, top],
      [0, top + height * 0.4],
    ],
  );
  const clumps = 16;
  for (let i = 0; i < clumps; i++) {
    // Clumps wind up a dome by the golden angle, which leaves no gaps and no rows.
    const rise = i / (clumps - 1);
    const out = height * 0.52 * Math.sqrt(1 - rise * rise);
    const size = height * random.between(0.24, 0.33);
    model.within(placement([0, top, 0], [0, i * 2.4 + random.around(0.3), 0]), () => {
      model.add(["leaves", tint], foliage([size, size * 0.78, size], random), [out, height * (0.1 + rise * 0.72), 0]);
      if (i < 4)
        model.rod(
          ["bark"],
          [radius * 0.5, radius * 0.2, height * 0.6],
          [height * 0.2, -height * 0.08, 0],
          [0, 0, -0.8],
          5,
        );
    });
  }
};

export const hedge: Prop = (model, { size: [width, height, depth], tint, random }) => {
  model.box(
    ["leaves", new Color(tint).multiplyScalar(0.75)],
    [width * 0.98, height * 0.8, depth * 0.9],
    [0, -height * 0.1, 0],
  );
  const pitch = Math.min(width, depth) * 0.75;
  const [across, along] = [bays(width, pitch), bays(depth, pitch)];
  const radii: Triple = [(0.75 * width) / across.length, height * 0.42, (0.62 * depth) / along.length];
  for (const x of across) {
    for (const z of along) model.add(["leaves", tint], foliage(radii, random), [x, height * 0.12, z]);
  }
  shadeUnder(model, width, depth, -height / 2, 0.4);
};

/** A trough of flowering plants. */
export const planter: Prop = (model, { size, paint, random }) => {
  const [width, height, depth] = size;
  const top = height / 2;
  model.box(paint("stone"), [width - 0.06, height - 0.04, depth - 0.06], [0, -0.02, 0]);
  model.box(["earth"], [width - 0.1, 0.04, depth - 0.1], [0, top - 0.03, 0]);
  for (const side of sides) {
    model.box(["rock"], [width, 0.1, 0.12], [0, top - 0.04, side * (depth / 2 - 0.06)]);
    model.box(["rock"], [0.12, 0.1, depth - 0.24], [side * (width / 2 - 0.06), top - 0.04, 0]);
  }
  for (const x of bays(width - 0.3, 0.55)) {
    for (const z of bays(depth - 0.3, 0.7)) flowers(model, [x, top + 0.1, z + random.around(0.08)], 0.33, random);
  }
  shadeUnder(model, width, depth, -top, 0.35);
};

/** A small bush in bloom. */
export function flowers(model: ModelBuilder, [x, y, z]: Triple, radius: number, random: Random): void {
  model.add(["leaves"], foliage([radius, radius * 0.75, radius], random, 0), [x, y, z]);
  const color = random.pick([0xffc247, 0xfff3d6, 0xe8683c]);
  for (let i = 0; i < 4; i++) {
    const [angle, out] = [i * 1.7 + random.around(0.6), radius * random.between(0.3, 0.75)];
    model.ball(
      ["matte", color],
      radius * 0.17,
      [x + Math.cos(angle) * out, y + radius * 0.85 - out * 0.5, z + Math.sin(angle) * out],
      0,
    );
  }
}
