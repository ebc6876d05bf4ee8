import assert from "node:assert/strict";
import { Thing } from "../../src/core/frame";
import type { Triple, WorldObject } from "../../src/core/level";

export const plainLook = { material: "", color: 0xffffff, prop: "" };

export function boxAt(box: Triple, position: Triple, prop = ""): WorldObject {
  return { id: "box", box, position, rotation: [0, 0, 0, 1], look: { ...plainLook, prop } };
}

export function traveler(name = "Ada"): Thing {
  return Object.assign(new Thing({ serial: 1, key: name, name }), { grounded: true });
}

export function assertNear(actual: number, expected: number, tolerance = 1e-4): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
