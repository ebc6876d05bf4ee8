import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import type { Room } from "../../src/core/frame";
import { placement } from "../../src/render/art/model";
import { Camera } from "../../src/render/camera";
import { Gait } from "../../src/render/gait";
import { Obstacles } from "../../src/render/obstacles";
import { Passage } from "../../src/render/passage";
import { headroom } from "../../src/render/props/arch";
import { Threading } from "../../src/render/threading";
import { assertNear, boxAt, traveler, vehicleWith } from "./fixtures";
import { far, near, opening, put, roomWith } from "./rooms";

const step = 1 / 60;
const turn = far.yaw - near.yaw + Math.PI;

interface Trip {
  speed: number;
  /** How far ahead of the cart's centre the seat is. Without one, the traveler walks. */
  seat?: number;
  firstPerson?: boolean;
}

/** Goes through the doorway, which has a wall flush behind it in each room. The lens's places are in the first room's coordinates. */
function travel({ speed, seat, firstPerson = false }: Trip) {
  const farWall = new Vector3(0, 4, -0.5).applyMatrix4(placement(far.position, [0, far.yaw, 0])).toArray();
  const rotation = [0, Math.sin(far.yaw / 2), 0, Math.cos(far.yaw / 2)] as const;
  const here = roomWith("here", [near], [boxAt([20, 8, 1], [0, 4, -0.5])]);
  const there = roomWith("there", [far], [{ ...boxAt([20, 8, 1], farWall), rotation }]);
  const obstaclesOf = (room: Room) => new Obstacles(room.level ?? assert.fail());
  const [onward, back] = [
    new Passage(here, opening(near, far, there)),
    new Passage(there, opening(far, near, here, true)),
  ];
  const [self, camera, threading] = [traveler(), Object.assign(new Camera(), { firstPerson }), new Threading()];
  if (seat !== undefined) self.vehicle = vehicleWith({ eyeHeight: 1.2 });
  const root = self.vehicle ?? self;
  root.velocity.set(0, 0, -speed);

  return Array.from({ length: Math.round((14 / speed + 4) / step) }, (_, i) => {
    const z = Math.max(-12, 14 - i * step * speed);
    const passage = z < 0 ? back : onward;
    root.position.set(0.3, self.vehicle ? 0.6 : 0, z);
    if (seat !== undefined) self.position.set(0.7, 0.75, z - seat);
    for (const thing of new Set([root, self])) {
      put(thing, passage.room);
      if (z < 0) thing.position.applyMatrix4(back.transform);
    }
    threading.update([here, there], [passage]);
    const threshold = { passage, obstacles: obstaclesOf(passage.beyond), threaded: threading.of(self) !== undefined };
    camera.follow(self, { yaw: z < 0 ? turn : 0, pitch: 0 }, obstaclesOf(passage.room), step, threshold);
    const lens = camera.lens.position.clone();
    return {
      z,
      lens: z < 0 ? lens.applyMatrix4(onward.transform) : lens,
      room: (camera.beyond?.beyond ?? passage.room).id,
    };
  });
}

for (const [name, trip] of Object.entries<Trip>({
  "behind a walker": { speed: 4 },
  "behind a driver": { speed: 5, seat: 0.55 },
  "behind a rear passenger at speed": { speed: 15, seat: -0.75 },
  "in a driver's eyes": { speed: 5, seat: 0.55, firstPerson: true },
  "in a rear passenger's eyes": { speed: 5, seat: -0.75, firstPerson: true },
})) {
  test(`the camera goes through a doorway with no jump, ${name}`, () => {
    const views = travel(trip);
    views.reduce((before, now) => {
      const moved = now.lens.distanceTo(before.lens);
      assert.ok(moved < trip.speed * step + 0.25, `it jumps ${moved} m when the traveler is at ${now.z}`);
      // On the very plane, either room will do.
      if (Math.abs(now.lens.z) > 1e-9) assert.equal(now.room, now.lens.z < 0 ? "there" : "here", `at ${now.lens.z}`);
      if (now.room !== before.room)
        assert.ok(now.lens.y < headroom(near, now.lens.x) - 0.1, "it goes through the arch");
      return now;
    });
    assert.equal(views.at(-1)?.room, "there");
  });
}

test("the chase camera keeps its whole distance while it trails in the room that was left", () => {
  const trailing = travel({ speed: 4 }).filter(({ z, room }) => z < 0 && room === "here");
  assert.ok(trailing.length > 55);
  for (const { z, lens } of trailing) assertNear(lens.z - z, 4.2, 0.01);
});

test("a walker's body is turned by a doorway at once", () => {
  const walker = traveler();
  const gait = new Gait(walker);
  walker.velocity.set(0, 0, -4);
  gait.advance(1);
  walker.velocity.applyAxisAngle(new Vector3(0, 1, 0), 2);
  walker.gaze.yaw = 2;
  walker.crossings++;
  gait.advance(step);
  assertNear(gait.heading, 2);
});

test("a camera that trails comes through the aperture when the player turns, and never past its side", () => {
  const [here, left] = [roomWith("here", [near]), roomWith("left", [far])];
  const obstacles = (room: Room) => new Obstacles(room.level ?? assert.fail());
  const threshold = {
    passage: new Passage(here, opening(near, far, left, true)),
    obstacles: obstacles(left),
    threaded: true,
  };
  const [camera, self] = [new Camera(), traveler()];
  self.position.z = 1.5;
  const places = Array.from({ length: 240 }, (_, i) => {
    camera.follow(self, { yaw: Math.PI + i * step * 0.25, pitch: 0 }, obstacles(here), step, threshold);
    return camera.lens.position.clone();
  });
  assert.ok((places[0]?.z ?? 0) < -2 && camera.beyond === undefined);
  places.reduce((before, now) => (assert.ok(now.distanceTo(before) < 0.3, `it jumps to ${now.toArray().join()}`), now));
});

test("a driver who is past the plane is on their way through, though no frame saw the cart come", () => {
  const [here, there] = [roomWith("here", [near]), roomWith("there", [far])];
  const passage = new Passage(here, opening(near, far, there));
  const threadedWithCartAt = (z: number) => {
    const [self, cart, threading] = [traveler(), vehicleWith({ eyeHeight: 1.2 }), new Threading()];
    self.vehicle = cart;
    cart.position.set(0, 0.6, z);
    self.position.set(0, 0.75, z - 0.6);
    for (const thing of [self, cart]) put(thing, here);
    threading.update([here, there], [passage]);
    return threading.of(self) === passage;
  };
  assert.deepEqual([threadedWithCartAt(0.4), threadedWithCartAt(-3)], [true, false]);
});
