// A crowd has thousands of joints, and most turn about one axis, which needs no product of whole matrices.
import type { Matrix4 } from "three";

/** Sets `target` to a joint at x, y in `parent`, turned by yaw, then pitch, then roll. */
export function joint(target: Matrix4, parent: Matrix4, x: number, y: number, pitch: number, yaw = 0, roll = 0) {
  const { elements } = target.copy(parent);
  elements[12] += elements[0] * x + elements[4] * y;
  elements[13] += elements[1] * x + elements[5] * y;
  elements[14] += elements[2] * x + elements[6] * y;
  if (yaw !== 0) turn(elements, 8, 0, yaw);
  if (pitch !== 0) turn(elements, 4, 8, pitch);
  if (roll !== 0) turn(elements, 0, 4, roll);
  return target;
}

/** Turns one axis towards another. Each is named by its first element. */
function turn(elements: number[], axis: number, towards: number, angle: number): void {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  for (let i = 0; i < 3; i++) {
    const from = elements[axis + i] ?? 0;
    const to = elements[towards + i] ?? 0;
    elements[axis + i] = cos * from + sin * to;
    elements[towards + i] = cos * to - sin * from;
  }
}
