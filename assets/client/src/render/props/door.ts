import { TorusGeometry } from "three";
import { bays, sides, type Prop } from "./prop";

/** Upright planks under iron straps, with a ring on each face at the +x edge. */
export const door: Prop = (model, { size: [width, height, depth], paint }) => {
  const planks = bays(width, 0.28);
  model.box(["matte", 0x24180f], [width - 0.02, height - 0.02, depth * 0.5]);
  for (const x of planks) model.box(paint("cedar"), [width / planks.length - 0.015, height, depth], [x, 0, 0]);
  const ring = Math.min(0.1, width / 10);
  for (const side of sides) {
    model.box(["iron"], [width * 0.94, height * 0.04, depth + 0.03], [-width * 0.03, side * height * 0.3, 0]);
    const [x, y, z] = [width * 0.36, -height * 0.06, side * (depth / 2 + 0.02)];
    model.ball(["brass"], ring * 0.45, [x, y, z]);
    model.add(["brass"], new TorusGeometry(ring, ring * 0.16, 6, 14), [x, y - ring, z]);
  }
};
