import assert from "node:assert/strict";
import { test } from "node:test";
import { MathUtils, Mesh, Raycaster, Scene, Vector3 } from "three";
import { Random } from "../../src/render/art/random";
import { beachHeight } from "../../src/render/beach";
import { Daylight } from "../../src/render/daylight";
import { heightAt, terrainModel } from "../../src/render/terrain";
import { sound, soundingRange } from "../../src/render/water";
import { assertNear, plainLook } from "./fixtures";

const sea = { level: -1 };

test("grass gives way to sand at the top of the beach, with no gap, overlap or change of height", () => {
  const random = new Random("shore");
  const heights = Array.from({ length: 25 }, () => random.around(3));
  const terrain = { samplesX: 5, samplesZ: 5, cell: 2, heights, look: plainLook };
  const ground = [...terrainModel(terrain, sea)].map(([name, shape]) => Object.assign(new Mesh(shape), { name }));
  for (let i = 0; i < 500; i++) {
    const [x, z] = [random.around(4), random.around(4)];
    const hits = new Raycaster(new Vector3(x, 9, z), new Vector3(0, -1, 0)).intersectObjects(ground);
    const height = heightAt(terrain, x, z);
    assert.deepEqual(
      hits.map(({ object }) => object.name),
      [height > sea.level + beachHeight ? "grass" : "sand"],
    );
    assertNear(hits[0]?.point.y ?? NaN, height);
  }
  const paved = { ...terrain, look: { ...plainLook, material: "paving" } };
  assert.deepEqual([...terrainModel(paved, sea).keys()], ["paving"]);
});

test("soundings follow the terrain, within a bounded size, and open water is deep", () => {
  const slope = { samplesX: 2, samplesZ: 2, cell: 1, heights: [-1, -3, -2, -4], look: plainLook };
  const metres = [...sound(sea, slope).depths].map((byte) =>
    MathUtils.lerp(soundingRange.from, soundingRange.to, byte / 255),
  );
  [0.75, 1.75, 1.25, 2.25].forEach((depth, i) => assertNear(metres[i] ?? NaN, depth, 0.02));
  assert.equal(sound(sea, { ...slope, cell: 100_000 }).depths.length, 512 * 512);
  assert.deepEqual([...sound(sea, undefined).depths], [255]);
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
