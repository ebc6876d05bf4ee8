import assert from "node:assert/strict";
import { test } from "node:test";
import { Euler, Mesh, Quaternion, Ray, Raycaster, Vector3 } from "three";
import type { Part, Triple } from "../../src/core/level";
import { ModelBuilder } from "../../src/render/art/model";
import { Random } from "../../src/render/art/random";
import { drawObject } from "../../src/render/props/catalog";
import { Solid } from "../../src/render/solid";
import { assertNear, boxAt, partOf } from "./fixtures";

const origin = { position: new Vector3(), rotation: new Quaternion() };
const pyramid: Triple[] = [
  [-1, -0.5, -1],
  [1, -0.5, -1],
  [1, -0.5, 1],
  [-1, -0.5, 1],
  [0, 1.5, 0],
  [0, 0, 0],
];
const forms = [
  partOf("box", [1, 2, 3]),
  partOf("sphere", [2, 2, 2]),
  partOf("capsule", [1, 4, 1]),
  partOf("capsule", [2, 2, 2]),
  partOf("hull", [2, 3, 2], pyramid),
];

function meshOf(part: Part): Mesh {
  const model = new ModelBuilder();
  drawObject(model, { ...boxAt(part.size, [0, 0, 0]), parts: [part] });
  return new Mesh(model.build().get("stone"));
}

for (const form of forms) {
  test(`a ${form.form} of ${form.size.join(" x ")} is drawn where the camera meets it, in any pose`, () => {
    const random = new Random(form.form);
    const point = (reach: number) => new Vector3(random.around(reach), random.around(reach), random.around(reach));
    const turn = () => new Quaternion().setFromEuler(new Euler().setFromVector3(point(3)));
    for (let i = 0; i < 60; i++) {
      const part = { ...form, position: point(2).toArray(), rotation: turn().toArray() };
      const [mesh, solid, pose] = [meshOf(part), new Solid(part), { position: point(9), rotation: turn() }];
      mesh.matrixWorld.compose(pose.position, pose.rotation, mesh.scale);
      const inside = point(0.15)
        .add(new Vector3(...part.position))
        .applyMatrix4(mesh.matrixWorld);
      const direction = point(1).normalize();
      const line = new Ray(inside.addScaledVector(direction, -5), direction);
      const [hit] = new Raycaster(line.origin, direction).intersectObject(mesh);
      assert.ok(solid.cross(pose, line, 5, 0) && solid.leave > 5);
      assertNear(solid.enter, hit?.distance ?? NaN, 0.06);
      assert.equal(solid.cross(pose, line, solid.enter - 0.01, 0), false);
    }
  });
}

test("a line passes the corner of a round shape's or a hull's box, until the margin closes the gap", () => {
  for (const part of forms.slice(1)) {
    const line = new Ray(new Vector3(part.size[0] * 0.48, part.size[1] / 2 - 0.02, -5), new Vector3(0, 0, 1));
    const solid = new Solid(part);
    assert.deepEqual([solid.cross(origin, line, 9, 0), solid.cross(origin, line, 9, 0.9)], [false, true], part.form);
  }
});

test("a margin adds only itself to a capsule's end or a hull's tip", () => {
  const down = new Ray(new Vector3(0, 5, 0), new Vector3(0, -1, 0));
  for (const part of forms) {
    const solid = new Solid(part);
    assert.ok(solid.cross(origin, down, 9, 0.25));
    assertNear(solid.enter, 5 - part.size[1] / 2 - 0.25);
  }
});
