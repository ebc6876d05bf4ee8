import assert from "node:assert/strict";
import { test } from "node:test";
import { Raycaster, Scene, Vector3 } from "three";
import { Random } from "../../src/render/art/random";
import { Daylight } from "../../src/render/daylight";
import { Water } from "../../src/render/water";
import { terrainOf } from "./grounds";

test("the open sea covers all that is in sight once, but for the terrain", () => {
  const random = new Random("sea");
  for (const half of [0, 100, 2048]) {
    const water = new Water({ level: -1 }, half ? terrainOf(2 * half) : undefined, { value: 0 });
    for (let i = 0; i < 200; i++) {
      const camera = new Vector3(random.around(half + 300), 9, random.around(half + 300));
      water.follow(camera);
      water.updateMatrixWorld();
      const spot = camera.add(new Vector3(random.around(400), 0, random.around(400)));
      const sheets = water.children.filter(({ visible }) => visible);
      const hits = new Raycaster(spot, new Vector3(0, -1, 0)).intersectObjects(sheets);
      assert.equal(hits.length, Number(Math.max(Math.abs(spot.x), Math.abs(spot.z)) > half));
    }
  }
});

test("murk hides the sky only while the camera is under water", () => {
  const scene = new Scene();
  const daylight = new Daylight(scene);
  const view = () => [scene.fog, scene.children.find(({ visible }) => visible)];
  const above = view();
  daylight.submerge(true);
  view().forEach((part, i) => assert.notEqual(part, above[i]));
  daylight.submerge(false);
  assert.deepEqual(view(), above);
});
