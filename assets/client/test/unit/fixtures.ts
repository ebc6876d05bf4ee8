import assert from "node:assert/strict";
import { Thing } from "../../src/core/frame";
import type { Part, Triple, Vehicle, WorldObject } from "../../src/core/level";
import { Keymap } from "../../src/input/keymap";
import { Labels } from "../../src/input/labels";
import { Settings } from "../../src/settings";

/** Settings that start from some stored text, and the storage that they write. */
export function storedSettings(text: string | null = null) {
  const storage = {
    text,
    getItem: () => storage.text,
    setItem: (_: string, value: string) => void (storage.text = value),
  };
  const settings = new Settings(() => storage);
  const keymap = new Keymap(settings);
  return { storage, settings, keymap, labels: new Labels(keymap) };
}

export const plainLook = { material: "", color: 0xffffff, prop: "" };

export function boxAt(box: Triple, position: Triple, prop = ""): WorldObject {
  return { id: "box", box, position, rotation: [0, 0, 0, 1], look: { ...plainLook, prop } };
}

export function partOf(form: Part["form"], size: Triple, points: Triple[] = []): Part {
  return { form, size, points, position: [0, 0, 0], rotation: [0, 0, 0, 1] };
}

export const plainCart: Vehicle = { drive: "ground", seats: [], mounts: [], probeRadius: 0.2, eyeHeight: 1 };

/** A vehicle with a deck of 2 by 3 metres. */
export function vehicleWith(changes: Partial<Vehicle>): Thing {
  const object = { ...boxAt([2, 0.4, 3], [0, 0, 0]), vehicle: { ...plainCart, ...changes } };
  return new Thing({ key: "vehicle", name: "vehicle", object });
}

export function traveler(name = "Ada"): Thing {
  return Object.assign(new Thing({ key: name, name }), { grounded: true });
}

export function assertNear(actual: number, expected: number, tolerance = 1e-4): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
