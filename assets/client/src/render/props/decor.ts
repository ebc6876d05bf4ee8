import { PlaneGeometry } from "three";
import type { WorldObject } from "../../core/level";
import type { ModelBuilder } from "../art/model";

/** How far writing stands off its board. */
const lift = 0.006;

function sheet(width: number, height: number): PlaneGeometry {
  return Object.assign(new PlaneGeometry(width, height), { userData: { mapped: true } });
}

export function drawSign(model: ModelBuilder, { box: [width, height, depth], decor }: WorldObject): void {
  if (!decor?.sign) return;
  for (const side of [1, -1]) {
    const face = sheet(width, height).rotateY(side > 0 ? 0 : Math.PI);
    model.add([`sign ${width / height} ${decor.sign}`], face, [0, 0, side * (depth / 2 + lift)]);
  }
}

/** It is lit as the ground beside it is, from whichever side it is seen. */
export function drawSprite(model: ModelBuilder, { box: [width, height], look }: WorldObject, image: string): void {
  const shape = sheet(0, height);
  const normals = shape.getAttribute("normal");
  for (let i = 0; i < normals.count; i++) normals.setXYZ(i, 0, 1, 0);
  model.add([`sprite ${width} ${image}`, look.color], shape);
}
