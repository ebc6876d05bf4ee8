import assert from "node:assert/strict";
import { test } from "node:test";
import { Group, PerspectiveCamera, Vector3 } from "three";
import type { Room, Thing } from "../../src/core/frame";
import type { Triple } from "../../src/core/level";
import { boundsOf } from "../../src/render/aperture";
import { Materials } from "../../src/render/art/materials";
import { Bodies } from "../../src/render/bodies";
import { compose } from "../../src/render/composition";
import { placeNames, sightingMs, Sightings } from "../../src/render/names";
import { Passage, Passages } from "../../src/render/passage";
import { Scenery } from "../../src/render/scenery";
import { assertNear, traveler } from "./fixtures";
import { far, near, opening, put, roomWith } from "./rooms";

function lensAt(position: Triple, yaw = 0): PerspectiveCamera {
  const lens = new PerspectiveCamera(90, 1, 0.1, 600);
  lens.position.set(...position);
  lens.rotation.y = yaw;
  lens.updateMatrixWorld();
  return lens;
}

function twoRooms() {
  const [here, there] = [roomWith("here", [near]), roomWith("there", [far])];
  const passage = new Passage(here, opening(near, far, there));
  const bodies = new Bodies({ parent: new Group(), materials: new Materials(false), castShadows: false });
  /** Puts a traveler in a room, at a point in the first room's coordinates. */
  const stand = (thing: Thing, room: Room, ...point: Triple) => {
    put(thing, room);
    thing.position.set(...point);
    if (room === there) thing.position.applyMatrix4(passage.reverse.transform);
    bodies.advance([here, there], [passage], 0.1);
    return thing;
  };
  return { here, there, passage, bodies, stand };
}

const sceneryOf = (room: Room) => new Scenery(room.level ?? assert.fail());

test("a window is scissored to where it is, and skipped off screen or from behind", () => {
  const { passage } = twoRooms();
  const { min, max } = boundsOf(passage, lensAt([0, 0, 10]));
  [...min, ...max].forEach((edge, i) => assertNear(edge, [-0.208, 0, 0.208, 0.328][i] ?? NaN));
  for (const lens of [lensAt([0, 1, 10], Math.PI), lensAt([0, 1, 10], 1.2), lensAt([0, 1, -5], Math.PI)]) {
    assert.ok(boundsOf(passage, lens).isEmpty());
  }
});

test("a window's bounds hold all of it that is in view, however near the lens is to its plane", () => {
  const { passage } = twoRooms();
  let seen = 0;
  for (const z of [0, 1e-5, 0.05, 0.11, 1]) {
    for (let yaw = -2; yaw <= 2; yaw += 0.25) {
      const lens = lensAt([1, 1.6, z], yaw);
      const bounds = boundsOf(passage, lens);
      for (let x = -0.95; x < 1; x += 0.1) {
        const ray = new Vector3(x, 0, -1).transformDirection(lens.matrixWorld);
        if (passage.crossing(lens.position, ray) === Infinity) continue;
        assert.ok(bounds.min.x <= x && x <= bounds.max.x, `at ${z}, turned by ${yaw}`);
        seen++;
      }
    }
  }
  assert.ok(seen > 500);
});

test("a point beyond a window is drawn where it would be if the rooms were one", () => {
  const { here, passage } = twoRooms();
  const lens = lensAt([1.5, 2, 6], 0.2);
  const [window] = compose(here, [passage], { lens, beyond: undefined }, sceneryOf).windows;
  assert.ok(window);
  const point = new Vector3(-1, 1, -9);
  const drawn = point.clone().applyMatrix4(passage.reverse.transform).project(window.shot.lens);
  assertNear(drawn.distanceTo(point.project(lens)), 0);
  assert.deepEqual(window.shot.open, [far], "every other doorway there is closed");
});

test("the nearest four windows are open, and the furthest of them is drawn first", () => {
  const doorways = [3, 0, 5, 1, 4, 2].map((i) => ({ ...near, id: `${i}`, position: [5 * i, 0, 0] as const }));
  const [hall, there] = [roomWith("hall", doorways), roomWith("there", [far])];
  const passages = doorways.map((doorway) => new Passage(hall, opening(doorway, far, there)));
  const { shot } = compose(hall, passages, { lens: lensAt([0, 1, 40]), beyond: undefined }, sceneryOf);
  assert.equal(shot.open.map(({ id }) => id).join(), "3,2,1,0");
});

test("a doorway shows the way just come until traveler and camera are through, and then where it leads", () => {
  const { here, there } = twoRooms();
  const [passages, self] = [new Passages(), traveler()];
  const [onward, back] = [opening(near, far, there), opening(near, far, roomWith("left", [far]), true)];
  const shown = (z: number, trailing: boolean, openings = [onward, back]) => {
    self.position.z = z;
    return passages
      .of(here, self, openings, trailing)
      .map(({ beyond }) => beyond.id)
      .join();
  };
  assert.deepEqual([shown(9, false, [onward]), shown(9, false, [{ ...onward, live: false }])], ["there", ""]);
  self.crossings++;
  assert.deepEqual(
    [shown(0, false), shown(1, false), shown(4, true), shown(5, false), shown(1, false)],
    ["left", "left", "left", "there", "there"],
  );
});

test("a body at the plane is cut in its own room and continued in the other, from either side", () => {
  const { here, there, passage, bodies, stand } = twoRooms();
  const ada = traveler();
  /** The rooms that draw a point of her, at some distance in front of the plane. */
  const drawnIn = (z: number) =>
    [here, there].flatMap((room) => {
      const rooms: string[] = [];
      bodies.each(room, (thing, cut, carry) => {
        const point = new Vector3(0, 1, z);
        if (thing.room === there) point.applyMatrix4(passage.reverse.transform);
        if (carry) point.applyMatrix4(carry);
        if (!cut || cut.distanceToPoint(point) > 0) rooms.push(room.id);
      });
      return rooms;
    });
  for (const [room, z] of [
    [here, 0.1],
    [here, -0.05],
    [there, -0.1],
    [there, 0.05],
  ] as const) {
    stand(ada, room, 0, 0, z);
    assert.deepEqual([drawnIn(0.2), drawnIn(-0.2)], [["here"], ["there"]], `in ${room.id} at ${z}`);
  }
  stand(ada, here, 5, 0, -0.2);
  stand(ada, here, 0, 0, -0.2);
  assert.deepEqual(drawnIn(-0.2), ["here"], "one who came round the back is not in the doorway");
});

test("a traveler beyond a window is named only where they can be seen through it", () => {
  const { here, there, passage, bodies, stand } = twoRooms();
  const self = stand(traveler("Me"), here, 0, 0, 5);
  stand(traveler("Seen"), there, 1, 0, -6);
  stand(traveler("Aside"), there, 7, 0, -6);
  stand(traveler("Before"), here, 0, 0, 3);
  const behind = stand(traveler("Behind"), here, 0, 0, -4);
  const seen = compose(here, [passage], { lens: lensAt([0, 1.98, 10]), beyond: undefined }, sceneryOf);
  const sightings = new Sightings();
  const named = [...placeNames(seen, bodies, self, sightings)];
  assert.deepEqual(
    named.map(([{ about }]) => about.name),
    ["Before", "Seen"],
  );
  assertNear(named[1]?.[1].x ?? NaN, 1 / 16);

  stand(behind, here, 0.5, 0, 2);
  sightings.now += sightingMs;
  assert.ok(placeNames(seen, bodies, self, sightings).has(behind), "one who steps into sight is named a moment later");
});
