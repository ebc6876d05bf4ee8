import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import type { WorldObject } from "../../src/core/level";
import type { Edit } from "../../src/editor/api";
import { parseNumber } from "../../src/editor/json";
import { scaled } from "../../src/editor/selection";
import { TerrainPanel } from "../../src/editor/terrain";
import type { Workbench } from "../../src/editor/workbench";
import { District } from "../../src/render/districts";

test("a field takes decimals and fractions, and nothing else", () => {
  assert.deepEqual(["0.25", ".25", "0,25", " 1 / 4 ", "25e-2"].map(parseNumber), Array(5).fill(0.25));
  assert.deepEqual(["-3", "1/3"].map(parseNumber), [-3, 0.3333333]);
  for (const text of ["", "1/0", "0x10", "1 2", "1/2/3", "Infinity", "1e999"])
    assert.ok(isNaN(parseNumber(text)), text);
});

test("scaling changes the fields that each shape has", () => {
  const world = {
    objects: [{ box: [1, 2, 3] }, { parts: [{ sphere: 1, position: [1, 1, 1] }] }, { model: "well.glb" }],
    doorways: [{}],
  };
  const edits = (kind: "object" | "doorway", index: number) => scaled(world, { kind, index }, new Vector3(2, 1, 1));
  assert.deepEqual(edits("object", 0), [{ set: "/objects/0/box", value: [2, 2, 3] }]);
  assert.deepEqual(edits("object", 1), [
    { set: "/objects/1/parts/0/sphere", value: 2 },
    { set: "/objects/1/parts/0/position", value: [2, 1, 1] },
  ]);
  assert.deepEqual(edits("object", 2), [{ set: "/objects/2/model", value: { file: "well.glb", scale: [2, 1, 1] } }]);
  assert.deepEqual(edits("doorway", 0), [{ set: "/doorways/0/size", value: [8, 3.2] }]);
});

test("a stroke that is too long for one change loses none of its brushes", () => {
  const points = Array.from({ length: 600 }, (_, x) => new Vector3(x, 0, 0));
  const changes: Edit[][] = [];
  const bench = {
    god: { viewport: { tool: { name: "brush", points } } },
    edit: (_: string, edits: Edit[]) => changes.push(edits),
  };
  new TerrainPanel(bench as unknown as Workbench).finish();
  assert.deepEqual(
    changes.map(({ length }) => length),
    [256, 256, 88],
  );
  assert.match(JSON.stringify(changes[2]?.at(-1)), /"position":\[599,0,0\]/);
});

test("removing one object of 10,000 rebuilds one district", () => {
  const objects = Array.from({ length: 10_000 }, (_, i) => ({ id: `block-${i}` }) as WorldObject);
  const before = District.divide(objects).map((share) => new District(share));
  const after = District.divide(objects.filter((_, i) => i !== 77));
  assert.equal(before.length, 32);
  assert.equal(after.filter((share, i) => !before[i]?.shareFor(share)).length, 1);
});
