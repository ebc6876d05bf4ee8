import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, Vector3 } from "three";
import { Thing } from "../../src/core/frame";
import { Random } from "../../src/render/art/random";
import { Camera } from "../../src/render/camera";
import { Obstacles } from "../../src/render/obstacles";
import { assertNear, boxAt, plainLook, traveler } from "./fixtures";

const level = { yaw: 0, pitch: 0 };
const open = new Obstacles({ objects: [], doorways: [] });

test("in a low, narrow passage the camera never enters a wall", () => {
  const objects = [
    boxAt([40, 1, 40], [0, -0.5, 0]),
    boxAt([40, 1, 40], [0, 2.7, 0]),
    boxAt([1, 9, 40], [-1.5, 0, 0]),
    boxAt([1, 9, 40], [1.5, 0, 0]),
  ];
  const inside = new Box3(new Vector3(-1, 0, -20), new Vector3(1, 2.2, 20)).expandByScalar(-0.15);
  const [obstacles, camera, self, random] = [
    new Obstacles({ objects, doorways: [] }),
    new Camera(),
    traveler(),
    new Random("passage"),
  ];
  for (let i = 0; i < 2000; i++) {
    self.position.set(random.around(0.7), 0, random.around(5));
    camera.follow(self, { yaw: random.around(Math.PI), pitch: random.around(1.5) }, obstacles, 0.1);
    assert.ok(inside.containsPoint(camera.lens.position), `step ${i}: ${camera.lens.position.toArray().join(", ")}`);
  }
});

test("looking up does not put the camera under the terrain", () => {
  const terrain = { samplesX: 9, samplesZ: 9, cell: 4, heights: [], look: plainLook };
  const camera = new Camera();
  camera.follow(traveler(), { yaw: 0, pitch: 1.3 }, new Obstacles({ objects: [], doorways: [], terrain }), 0.1);
  assertNear(camera.lens.position.y, 0.3, 0.1);
});

test("a post does not pull the camera in", () => {
  const camera = new Camera();
  camera.follow(traveler(), level, new Obstacles({ objects: [boxAt([0.3, 9, 0.3], [0, 0, 2])], doorways: [] }), 0.1);
  assertNear(camera.lens.position.z, 4.2);
  assert.equal(camera.hidesSelf, false);
});

test("first person is at the vehicle's eye height, without the player's own body", () => {
  const [camera, self] = [new Camera(), traveler()];
  const vehicle = { seats: [], mounts: [], probeRadius: 0.2, eyeHeight: 1.1 };
  self.vehicle = new Thing({ serial: 2, key: "", name: "", object: { ...boxAt([2, 1, 2], [0, 0, 0]), vehicle } });
  self.position.set(3, 0.7, 0);
  camera.firstPerson = true;
  camera.follow(self, level, open, 0.1);
  assertNear(camera.lens.position.distanceTo(new Vector3(3, 1.8, 0)), 0);
  assert.equal(camera.hidesSelf, true);
});
