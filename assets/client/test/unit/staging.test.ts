import assert from "node:assert/strict";
import { test } from "node:test";
import { Mesh, MeshBasicMaterial, type BufferGeometry } from "three";
import { Room } from "../../src/core/frame";
import { Materials } from "../../src/render/art/materials";
import { Staging } from "../../src/render/staging";
import { boxAt } from "./fixtures";
import { near, roomWith } from "./rooms";

const boxes = Array.from({ length: 40 }, (_, x) => boxAt([1, 1, 1], [x, 0, 0]));

/** Each step takes a millisecond, and the shaders are ready once `gpu.busy` is cleared. */
function newStaging() {
  const gpu = { busy: false, broken: false };
  // Painting a texture needs a browser.
  const materials = Object.assign(new Materials(false), {
    get: () => (gpu.broken ? assert.fail("out of memory") : new MeshBasicMaterial()),
  });
  let now = 0;
  const warm = function* () {
    while (gpu.busy) yield "waiting" as const;
  };
  return { gpu, staging: new Staging(materials, warm, () => now++) };
}

test("scenery is built a little in each frame, and is not ready before its shaders", () => {
  const [{ staging, gpu }, there] = [newStaging(), roomWith("there", [near], boxes)];
  for (let frame = 0; frame < 10; frame++) staging.update([there], 4);
  assert.equal(staging.ready(there), undefined);
  gpu.busy = true;
  staging.update([there], 1000);
  assert.equal(staging.ready(there), undefined);
  gpu.busy = false;
  staging.update([there], 4);
  assert.ok(staging.ready(there));
});

test("a crossing uses what was staged, even half of it, and rooms of one release share it", () => {
  const [{ staging }, there] = [newStaging(), roomWith("there", [near], boxes)];
  const twin = Object.assign(new Room("twin", "", there.release), { level: there.level });
  staging.update([there], 20);
  const scenery = staging.demand(there, there.level ?? assert.fail());
  staging.update([there, twin], 20);
  assert.ok(staging.ready(twin) === scenery && scenery.group.children.length > 1);
  assert.equal(staging.builds, 1);
});

test("scenery is freed when no room in view has its release", () => {
  const [{ staging }, there] = [newStaging(), roomWith("there", [near], boxes)];
  staging.update([there], 1000);
  const held = new Set<BufferGeometry>();
  staging.ready(there)?.group.traverse((part) => part instanceof Mesh && held.add(part.geometry as BufferGeometry));
  for (const geometry of held) geometry.addEventListener("dispose", () => held.delete(geometry));
  assert.ok(held.size > 2);
  staging.update([], 4);
  assert.deepEqual([held.size, staging.ready(there)], [0, undefined]);
});

test("a build that fails is told of once, and tried again on the next approach", () => {
  const [{ staging, gpu }, there] = [newStaging(), roomWith("there", [near], boxes)];
  const heard: string[] = [];
  staging.failed = (release, reason) => heard.push(`${release}: ${reason}`);
  gpu.broken = true;
  for (const rooms of [[there], [there], []]) staging.update(rooms, 1000);
  assert.deepEqual(heard, ["release of there: The world beyond cannot be drawn: out of memory"]);
  gpu.broken = false;
  staging.update([there], 1000);
  assert.ok(staging.ready(there));
});
