import assert from "node:assert/strict";
import { test } from "node:test";
import { Euler, Frustum, Group, InstancedMesh, Matrix4, PerspectiveCamera, Vector3 } from "three";
import type { Triple } from "../../src/core/level";
import { Materials } from "../../src/render/art/materials";
import { ModelBuilder } from "../../src/render/art/model";
import { Batch } from "../../src/render/batch";
import { Gait, wrapAngle } from "../../src/render/gait";
import { joint } from "../../src/render/joint";
import { appearanceOf } from "../../src/render/objects";
import { drawObject } from "../../src/render/props/catalog";
import { Governor, pixelRatio } from "../../src/render/quality";
import { sunDirection } from "../../src/render/sky";
import { Travelers } from "../../src/render/travelers";
import { assertNear, boxAt, partOf, plainCart, traveler } from "./fixtures";

const newLayer = () => ({ parent: new Group(), materials: new Materials(false), castShadows: false });

function meshesIn(parent: Group): InstancedMesh[] {
  return parent.children
    .flatMap(({ children }) => children)
    .filter((child): child is InstancedMesh => child instanceof InstancedMesh);
}

function vertices(prop: string, size: Triple): number[] {
  const model = new ModelBuilder();
  drawObject(model, boxAt(size, [0, 0, 0], prop));
  return [...model.build().values()].flatMap((geometry) => [...geometry.getAttribute("position").array]);
}

test("every prop can be fitted to any box", () => {
  const props = [
    "",
    "tree",
    "hedge",
    "crate",
    "barrel",
    "bell",
    "bench",
    "column",
    "lamp",
    "planter",
    "banner",
    "lantern",
    "house",
    "wall",
    "well",
  ];
  for (const prop of props) {
    for (const size of [
      [0, 0, 0],
      [0.01, 0.01, 0.01],
      [1, 2, 3],
      [1000, 5, 2],
    ] as const) {
      const numbers = vertices(prop, size);
      assert.ok(
        numbers.length > 0 && numbers.length < 1e6 && numbers.every(Number.isFinite),
        `${prop} in ${size.join(" x ")}`,
      );
    }
  }
  assert.deepEqual(vertices("none", [1, 1, 1]), []);
});

test("a batch keeps its copies as it grows, and frees its geometry", (t) => {
  const layer = newLayer();
  const batch = Batch.drawn(layer, (model) => model.box(["matte"], [1, 1, 1]));
  for (let x = 1; x <= 20; x++) batch.add(new Matrix4().setPosition(x, 0, 0));
  assert.equal(batch.finish(), 20);
  const [mesh, ...others] = meshesIn(layer.parent);
  assert.ok(mesh && others.length === 0);
  for (let i = 0; i < 20; i++) assert.equal(mesh.instanceMatrix.array[i * 16 + 12], i + 1);
  const dispose = t.mock.method(mesh.geometry, "dispose");
  batch.dispose();
  assert.deepEqual([dispose.mock.callCount(), layer.parent.children], [1, []]);
});

test("objects that look alike share a model, whatever the order of their fields", () => {
  const crate = boxAt([1, 1, 1], [0, 0, 0], "crate");
  const other = { ...boxAt([1, 1, 1], [5, 0, 0]), look: { prop: "crate", color: 0xffffff, material: "" } };
  assert.equal(appearanceOf(other), appearanceOf(crate));
  assert.notEqual(appearanceOf({ ...crate, box: [1, 2, 1] }), appearanceOf(crate));
  const variants = [
    { parts: [partOf("sphere", [1, 1, 1])] },
    { parts: [partOf("hull", [1, 1, 1])] },
    { vehicle: plainCart },
    { vehicle: { ...plainCart, drive: "water" } },
    { vehicle: { ...plainCart, mounts: [[1, 0, 1]] } },
    { vehicle: { ...plainCart, hitch: [0, 0, -2] } },
  ] as const;
  assert.equal(new Set(variants.map((variant) => appearanceOf({ ...crate, ...variant }))).size, variants.length);
});

test("256 travelers take no more draw calls than one", () => {
  const layer = newLayer();
  const travelers = new Travelers(layer);
  const draw = (count: number) => {
    for (let i = 0; i < count; i++) travelers.add(traveler(`${i}`), true);
    travelers.finish();
  };
  draw(1);
  const calls = meshesIn(layer.parent).length;
  draw(256);
  assert.equal(meshesIn(layer.parent).length, calls);
  assert.equal(Math.min(...meshesIn(layer.parent).map(({ count }) => count)), 256);
});

test("a joint is its parent times a move and a turn", () => {
  const parent = new Matrix4().makeRotationFromEuler(new Euler(0.3, -2, 1)).setPosition(4, 5, -6);
  const angles = [0, 0.7, -2.5];
  for (const turn of angles.flatMap((x) => angles.flatMap((y) => angles.map((z) => new Euler(x, y, z, "YXZ"))))) {
    const want = new Matrix4().makeRotationFromEuler(turn).setPosition(0.2, -0.4, 0).premultiply(parent);
    const inPlace = parent.clone();
    joint(inPlace, inPlace, 0.2, -0.4, turn.x, turn.y, turn.z);
    inPlace.elements.forEach((element, i) => assertNear(element, want.elements[i] ?? NaN));
  }
});

test("a traveler is left out only when neither they nor their shadow can be seen", () => {
  const lens = new PerspectiveCamera(60, 1.5, 0.1, 100);
  const view = new Frustum().setFromProjectionMatrix(lens.projectionMatrix);
  for (const castShadows of [false, true]) {
    const [travelers, walker] = [new Travelers({ ...newLayer(), castShadows }), traveler()];
    let leftOut = 0;
    for (let place = 0; place < 1000; place++) {
      walker.position.set(place % 10, Math.floor(place / 10) % 10, Math.floor(place / 100));
      walker.position.subScalar(4.5).multiplyScalar(4);
      if (travelers.mayShow(walker, view)) continue;
      leftOut++;
      for (const height of [0, 1, 2]) {
        for (let fall = 0; fall <= (castShadows ? 50 : 0); fall++) {
          const point = new Vector3(0, height, 0).add(walker.position).addScaledVector(sunDirection, -fall);
          assert.ok(!view.containsPoint(point), `${walker.position.toArray().join()} is in view`);
        }
      }
    }
    assert.ok(leftOut > 200, `only ${leftOut} are left out`);
  }
});

test("a walker faces the way they go with legs in opposition, and stands straight at rest", () => {
  const walker = traveler();
  const gait = new Gait(walker);
  walker.velocity.set(4, 0, 0);
  gait.advance(2);
  assertNear(wrapAngle(gait.heading), -Math.PI / 2);
  assert.ok(gait.hip(1) * gait.hip(-1) < 0);
  walker.velocity.set(0, 0, 0);
  gait.advance(2);
  assertNear(Math.abs(gait.hip(1)) + Math.abs(gait.knee(1)), 0);
});

test("a swimmer treads water at rest, lies forward to swim, and stands straight ashore", () => {
  const swimmer = Object.assign(traveler(), { grounded: false, swimming: true });
  const gait = new Gait(swimmer);
  gait.advance(3);
  const { dive, spread } = gait;
  gait.advance(0.3);
  assert.ok(dive < 0.3 && Math.abs(gait.spread - spread) > 0.2);
  swimmer.velocity.set(0, 0, -2);
  gait.advance(3);
  assert.ok(gait.dive > 1.2 && gait.shoulder(1) > 2);
  Object.assign(swimmer, { grounded: true, swimming: false }).velocity.set(0, 0, 0);
  gait.advance(3);
  assertNear(gait.dive + gait.dip + Math.abs(gait.hip(1)) + Math.abs(gait.shoulder(1)), 0);
});

/** Plays for some seconds on a machine whose frames take so long at each grade, and lists the grades that it was given. */
function govern(seconds: number, frameMs: (pixels: number) => number): string[] {
  const [governor, grades] = [new Governor("high"), [] as string[]];
  for (let now = 0; now < seconds * 1000;) {
    const { quality, scale } = governor.grade;
    const elapsed = frameMs(scale * scale * (quality === "high" ? 1 : 0.25));
    if (grades.at(-1) !== `${quality} ${scale}`) grades.push(`${quality} ${scale}`);
    governor.observe(elapsed);
    now += elapsed;
  }
  return grades;
}

test("quality settles where frames are smooth, and tries for better ever more seldom", () => {
  const stalls = [16, 16, 16, 16, 900];
  assert.deepEqual(
    govern(60, () => stalls[stalls.unshift(stalls.pop() ?? 0) - 1] ?? 0),
    ["high 1"],
  );
  const grades = govern(300, (pixels) => Math.max(16.7, 38 * pixels));
  assert.deepEqual([new Set(grades), grades.at(-1)], [new Set(["high 1", "high 0.8", "high 0.65"]), "high 0.65"]);
  assert.ok(grades.length <= 13, grades.join());
  assert.equal(govern(60, (pixels) => 400 * pixels).at(-1), "low 0.7");
});

test("a screen that shows 30 frames a second keeps its quality", () => {
  assert.deepEqual(govern(300, () => 33.3).slice(-2), ["low 0.7", "high 1"]);
});

test("a grade limits the pixels that are drawn", () => {
  const [low, high] = [
    { quality: "low", scale: 1 },
    { quality: "high", scale: 0.8 },
  ] as const;
  assert.deepEqual(
    [pixelRatio(low, 1920, 1080, 2), pixelRatio(low, 360, 640, 3), pixelRatio(high, 640, 400, 2)],
    [0.5, 1.5, 1.6],
  );
});
