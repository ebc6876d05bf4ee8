import type { Triple } from "../core/level";
import { rounded, type Fields } from "./json";
import type { Kind } from "./selection";

/** Something to add. `lift` is how far above the surface its position is. */
interface Stock {
  kind: Kind;
  lift: number;
  fields: Fields;
}

const object = (lift: number, fields: Fields): Stock => ({ kind: "object", lift, fields });
const prop = (name: string, box: [number, number, number]) => object(box[1] / 2, { box, prop: name });

export const stock: Partial<Record<string, Stock>> = {
  block: object(0.5, { box: [2, 1, 2] }),
  ramp: object(0.6, { box: [4, 0.2, 8], rotation: [0.17, 0, 0], material: "cedar" }),
  crate: object(0.3, { box: [0.6, 0.6, 0.6], mass: 10, prop: "crate" }),
  ball: object(0.4, { sphere: 0.4, mass: 2, restitution: 0.6 }),
  cart: object(0.6, { box: [1.6, 0.3, 2.4], vehicle: { speed: 6 } }),
  raft: object(0.3, { box: [3, 0.4, 4], mass: 400, vehicle: { drive: "water" } }),
  lantern: object(0.2, { item: { slot: "lantern" }, prop: "lantern" }),
  sensor: object(1.5, { box: [4, 3, 4], sensor: true }),
  doorway: { kind: "doorway", lift: 0, fields: { label: "Go through", window: true, walkThrough: true } },
  tree: prop("tree", [0.6, 6, 0.6]),
  hedge: prop("hedge", [4, 1.2, 1]),
  wall: prop("wall", [6, 2.4, 0.6]),
  house: prop("house", [7, 6, 6]),
  lamp: prop("lamp", [0.3, 3, 0.3]),
  sign: object(1.5, { box: [2, 0.6, 0.1], material: "cedar", sign: "A sign" }),
  light: object(2, { box: [0.3, 0.5, 0.3], prop: "lantern", light: {} }),
  bench: prop("bench", [1.8, 0.5, 0.5]),
};

/** The entry for a piece of stock that stands on a point. A doorway faces the way that the author does. */
export function entryOf({ kind, lift, fields }: Stock, id: string, [x, y, z]: Triple, yaw: number): Fields {
  const [snap, eighth] = [(value: number) => Math.round(value * 4) / 4 + 0, Math.PI / 4];
  const facing = kind === "doorway" && { yaw: rounded(Math.round(yaw / eighth) * eighth) };
  return { id, position: [snap(x), Math.round((y + lift) * 1000) / 1000 + 0, snap(z)], ...facing, ...fields };
}
