import assert from "node:assert/strict";
import { test } from "node:test";
import { Mesh, Raycaster, Vector3, type BufferGeometry, type Material, type Object3D } from "three";
import { Random } from "../../src/render/art/random";
import { beachHeight } from "../../src/render/land/coats";
import { Land } from "../../src/render/land/land";
import { Lands } from "../../src/render/land/lands";
import { assertNear } from "./fixtures";
import { bumps, Field, plainMaterials, terrainOf } from "./grounds";
import { far, near, opening, roomWith } from "./rooms";

const origin = new Vector3();
const [never, always] = [() => false, () => true];

function landOf({ ground, terrain }: Field, sea?: { level: number }): Land {
  const land = new Land(ground, terrain, sea, plainMaterials(true));
  land.update(origin, never);
  return land;
}

function hitsAt({ quilt: { group } }: Land, x: number, z: number) {
  return new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(group);
}

const isMesh = (object: Object3D): object is Mesh<BufferGeometry, Material> => object instanceof Mesh;
const materialOf = (object: Object3D) => (isMesh(object) ? object.material.name : "");
const heightIn = (land: Land, x: number, z: number) => hitsAt(land, x, z)[0]?.point.y ?? NaN;
const added = (before: Object3D[], { meshes }: Land) => meshes.filter((mesh) => !before.includes(mesh));

test("near by, the drawn ground is the samples', split from each cell's lowest corner to its highest", () => {
  const land = landOf(new Field(terrainOf(250), (x, z) => ({ height: bumps(x, z) })));
  const random = new Random("spots");
  for (let i = 0; i < 40; i++) {
    const [x, z] = [Math.round(random.around(34)), Math.round(random.around(34))];
    assertNear(heightIn(land, x + 0.75, z + 0.25), bumps(x, z) / 4 + bumps(x + 1, z) / 2 + bumps(x + 1, z + 1) / 4);
  }
  assert.deepEqual([hitsAt(land, 124.9, 124.8).length, hitsAt(land, 125.1, 0).length], [1, 0]);
});

test("road, paint, bare earth and sand lie where the samples say, and hide what is under them", () => {
  const field = new Field(terrainOf(32), (x, z) => ({
    height: z < -8 ? beachHeight - 0.2 : 2,
    roadEdge: Math.abs(x) - 4,
    roadMaterial: 1,
    paint: Number(z > 8),
    bare: Number(z > 12),
  }));
  const land = landOf(field, { level: 0 });
  const madeOf = (x: number, z: number) => hitsAt(land, x, z).map(({ object }) => materialOf(object));
  assert.deepEqual(
    [madeOf(9.2, 0.5), madeOf(0.2, 0.5), madeOf(0.2, 10.5), madeOf(0.2, 14.5), madeOf(9.2, -12.5), madeOf(0.2, -12.5)],
    [["grass"], ["brick"], ["stone"], ["earth"], ["sand"], ["brick"]],
  );
});

test("an edit rebuilds only the meshes, plants and shore that it changes, on its own frame", () => {
  const field = new Field(terrainOf(256, { grass: 9 }), () => ({ height: 0.9 }));
  const land = landOf(field, { level: 0 });
  const before = land.meshes;
  field.dig(16, 16, 3);
  land.update(origin, always);
  const names = added(before, land).map((mesh) => materialOf(mesh) || "water");
  assert.deepEqual(names.sort(), ["grass", "matte", "sand", "water"]);
  assert.deepEqual([land.counts.rebuilt, land.revision], [2, 1]);
  assertNear(heightIn(land, 17.2, 14.5), -0.1);
});

test("the same ground does no work, and one that only may differ builds nothing", () => {
  const field = new Field(terrainOf(128), (x, z) => ({ height: bumps(x, z) }));
  const land = landOf(field);
  const [surveys, built] = [field.surveys, land.counts.built];
  field.ground.change(0, []);
  land.update(new Vector3(1, 0, 1), never);
  assert.equal(field.surveys, surveys);
  // So many changes at once are kept as one.
  for (let i = 0; i < 300; i++) field.ground.change(0, [[0, 0, 1, 1]]);
  land.update(origin, never);
  assert.deepEqual([field.surveys, land.counts.built], [2 * surveys, built]);
});

test("a large edit is built over many frames and shown in one, with another that comes meanwhile", () => {
  const field = new Field(terrainOf(512), () => ({}));
  const land = landOf(field);
  const before = land.meshes;
  field.dig(0, 0, 300);
  let frames = 0;
  for (; land.revision === 0; frames++) {
    assert.deepEqual(added(before, land), []);
    if (frames === 3) field.dig(-100, -100, 20);
    land.update(origin, always);
  }
  assert.ok(frames > 5, `it took ${frames} frames`);
  assert.deepEqual([land.revision, added(before, land).length], [2, before.length]);
  assertNear(heightIn(land, 50.2, 3.5), -1);
  assertNear(heightIn(land, -100.2, -100.5), -2);
});

test("crossing a 4 km terrain frees all that is left behind", () => {
  const land = landOf(new Field(terrainOf(4096), () => ({})));
  const held = new Set<BufferGeometry>();
  for (const x of [0, 300, 1900]) {
    land.update(new Vector3(x, 0, 0), never);
    for (const { geometry } of land.meshes) {
      held.add(geometry);
      geometry.addEventListener("dispose", () => held.delete(geometry));
    }
    assert.equal(held.size, land.size);
    assert.equal(hitsAt(land, x + 0.2, 0.5).length, 1);
  }
  land.dispose();
  assert.equal(held.size, 0);
});

test("rooms of one release each have their own land, which is staged in steps and freed with the room", () => {
  const fields = [0, 5].map((height) => new Field(terrainOf(128), () => ({ height })));
  const [here, there] = fields.map(({ ground, terrain }) =>
    Object.assign(roomWith("room", []), { ground, level: { objects: [], doorways: [], terrain } }),
  );
  assert.ok(here && there);
  let [now, compiling] = [0, true];
  const warm = function* () {
    while (compiling) yield "waiting" as const;
  };
  const lands = new Lands(plainMaterials(), warm, () => now++);
  const update = (budgetMs: number) => lands.update([here, there], origin, [opening(near, far, there)], budgetMs);
  update(2);
  assert.deepEqual([lands.ready(here), lands.of(there)?.size], [true, 0]);
  update(1000);
  assert.equal(lands.ready(there), false);
  compiling = false;
  update(1000);
  assert.ok(lands.ready(there));
  assertNear(heightIn(lands.of(here) ?? assert.fail(), 0.2, 0.5), 0);
  assertNear(heightIn(lands.of(there) ?? assert.fail(), 0.2, 0.5), 5);
  lands.update([here], origin, [], 2);
  assert.equal(lands.of(there), undefined);
});
