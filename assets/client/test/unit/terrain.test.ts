import assert from "node:assert/strict";
import { test } from "node:test";
import { Mesh, Raycaster, Vector3 } from "three";
import { Random } from "../../src/render/art/random";
import { heightAt, terrainModel } from "../../src/render/terrain";
import { assertNear, plainLook } from "./fixtures";

test("a cell splits from its lowest x and z to its highest", () => {
  const terrain = { samplesX: 2, samplesZ: 2, cell: 2, heights: [0, 0, 0, 4], look: plainLook };
  assert.deepEqual([heightAt(terrain, 0, 0), heightAt(terrain, 1, 1), heightAt(terrain, 1.1, 0)], [2, 4, -Infinity]);
});

test("the drawn ground faces up, at the height that the camera avoids", () => {
  const random = new Random("hills");
  const terrain = {
    samplesX: 5,
    samplesZ: 3,
    cell: 2,
    heights: Array.from({ length: 15 }, () => random.around(3)),
    look: plainLook,
  };
  const ground = new Mesh(terrainModel(terrain).get("grass"));
  for (let i = 0; i < 200; i++) {
    const [x, z] = [random.around(4), random.around(2)];
    const [hit] = new Raycaster(new Vector3(x, 9, z), new Vector3(0, -1, 0)).intersectObject(ground);
    assertNear(hit?.point.y ?? NaN, heightAt(terrain, x, z));
  }
});

test("flat terrain of any size is two triangles", () => {
  const model = terrainModel({ samplesX: 65537, samplesZ: 65537, cell: 1, heights: [], look: plainLook });
  assert.equal(model.get("grass")?.index?.count, 6);
});
