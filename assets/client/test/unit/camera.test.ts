import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, Vector3 } from "three";
import { Thing } from "../../src/core/frame";
import { Random } from "../../src/render/art/random";
import { Camera } from "../../src/render/camera";
import { Obstacles } from "../../src/render/obstacles";
import { assertNear, boxAt, partOf, plainCart, traveler } from "./fixtures";
import { Field, terrainOf } from "./grounds";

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
  const { ground } = new Field(terrainOf(32), () => ({}));
  const camera = new Camera();
  camera.follow(
    traveler(),
    { yaw: 0, pitch: 1.3 },
    new Obstacles({ objects: [], doorways: [] }).within({ things: [], ground }),
    0.1,
  );
  assertNear(camera.lens.position.y, 0.3, 0.1);
});

test("a post does not pull the camera in", () => {
  const camera = new Camera();
  camera.follow(traveler(), level, new Obstacles({ objects: [boxAt([0.3, 9, 0.3], [0, 0, 2])], doorways: [] }), 0.1);
  assertNear(camera.lens.position.z, 4.2);
  assert.equal(camera.hidesSelf, false);
});

test("the camera stops short of a ball or a post that it would end in, fixed or moving", () => {
  const ball = { ...boxAt([1, 1, 1], [0, 0, 0]), parts: [partOf("sphere", [1, 1, 1])] };
  const rolling = new Obstacles({ objects: [], doorways: [] });
  rolling.things = [new Thing({ key: "", name: "", object: ball })];
  rolling.things[0]?.position.set(0, 2.57, 4.25);
  const posts = new Obstacles({ objects: [4.25, 3.9].map((z) => boxAt([0.3, 9, 0.3], [0, 0, z])), doorways: [] });
  for (const obstacles of [rolling, posts]) {
    const camera = new Camera();
    camera.follow(traveler(), level, obstacles, 0.1);
    assertNear(camera.lens.position.z, 3.5);
  }
});

test("the camera sees through the gap between an object's parts", () => {
  const piers = [-2, 2].map((x) => ({ ...partOf("box", [1, 9, 1]), position: [x, 0, 0] as const }));
  const arch = new Obstacles({ objects: [{ ...boxAt([5, 9, 1], [0, 0, 3]), parts: piers }], doorways: [] });
  const back = new Vector3(0, 0, 1);
  assert.deepEqual(
    [0, 2].map((x) => arch.clearance(new Vector3(x, 0, 0), back, 9, 0.25)),
    [9, 2.25],
  );
});

test("first person is at the vehicle's eye height, without the player's own body", () => {
  const [camera, self] = [new Camera(), traveler()];
  const vehicle = { ...plainCart, eyeHeight: 1.1 };
  self.vehicle = new Thing({ key: "", name: "", object: { ...boxAt([2, 1, 2], [0, 0, 0]), vehicle } });
  self.position.set(3, 0.7, 0);
  camera.firstPerson = true;
  camera.follow(self, level, open, 0.1);
  assertNear(camera.lens.position.distanceTo(new Vector3(3, 1.8, 0)), 0);
  assert.equal(camera.hidesSelf, true);
});
