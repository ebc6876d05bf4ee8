import assert from "node:assert/strict";
import { test } from "node:test";
import {
  AnimationClip,
  Bone,
  Group,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { Frame } from "../../src/core/frame";
import { bearingOf, goalOf } from "../../src/hud/goal";
import { SeatEasing } from "../../src/render/easing";
import { Puppet } from "../../src/render/models/puppet";
import { Ragdoll, Skeleton } from "../../src/render/ragdoll";
import { crowds } from "../../src/render/travelers";
import { assertNear, traveler, vehicleWith } from "./fixtures";
import { put, roomWith } from "./rooms";

const tick = 1 / 60;
const placeOf = (frame: Matrix4) => new Vector3().setFromMatrixPosition(frame);

test("taking a seat is eased, and a crossing or a rescue is not", () => {
  const [ada, easing] = [traveler(), new SeatEasing()];
  easing.advance(ada, new Vector3(), tick);
  ada.vehicle = vehicleWith({});
  const drawn = Array.from(
    { length: 40 },
    () => (easing.advance(ada, new Vector3(2, 0, 0), tick), 2 + easing.offset.x),
  );
  assert.ok(drawn.every((x, i) => x > (drawn[i - 1] ?? 0) && x - (drawn[i - 1] ?? 0) < 0.3));
  assertNear(drawn[39] ?? 0, 2, 0.01);
  for (const [changes, x] of [
    [{ vehicle: undefined, crossings: 1 }, 3],
    [{ vehicle: vehicleWith({}) }, 50],
  ] as const) {
    easing.advance(Object.assign(ada, changes), new Vector3(x, 0, 0), tick);
    assert.equal(easing.offset.length(), 0);
  }
});

test("a thrown body comes to lie on the ground, this side of a wall, at any frame rate, and then gets up", () => {
  for (const rate of [5, 60, 144]) {
    const ada = Object.assign(traveler(), { limp: true, grounded: false });
    ada.velocity.set(0, 3, -6);
    const [ragdoll, skeleton] = [new Ragdoll(ada, 0), new Skeleton()];
    const wall = (from: Vector3, way: Vector3, limit: number) =>
      way.z < 0 ? Math.min(limit, (-0.5 - from.z) / way.z) : limit;
    const play = (seconds: number) => {
      for (let frame = 0; frame < seconds * rate; frame++) ragdoll.advance(1 / rate, wall);
    };
    play(0.6);
    Object.assign(ada, { grounded: true }).velocity.set(0, 0, 0);
    play(1.6);
    ragdoll.blendInto(skeleton);
    for (const { x, y, z } of skeleton.all.map(placeOf)) {
      assert.ok(y > 0 && y < 0.8 && z > -0.6 && Math.hypot(x, z) < 1, `at ${rate} Hz a part is at ${x}, ${y}, ${z}`);
    }
    ada.limp = false;
    play(0.6);
    assert.equal(ragdoll.weight, 0);
  }
});

test("a body that would fill the lens is left out, and a neighbour in the next seat is not", () => {
  const rider = Object.assign(traveler(), { vehicle: vehicleWith({}) });
  assert.deepEqual(
    [crowds(traveler(), new Vector3(0.3, 1.7, 0)), crowds(rider, new Vector3(0.8, 1.2, 0))],
    [true, false],
  );
});

function figure(): Puppet {
  const [hips, head] = [Object.assign(new Bone(), { name: "Hips" }), Object.assign(new Bone(), { name: "Head" })];
  hips.rotation.set(0.3, 1, 0).order = "YXZ";
  head.quaternion.copy(hips.quaternion).invert();
  const clip = new AnimationClip("Rise", 2, [new VectorKeyframeTrack("Hips.position", [0, 2], [0, 0, 0, 0, 2, 0])]);
  return new Puppet(new Group().add(hips.add(head)), [clip], 0xffffff);
}

function headOf({ group }: Puppet) {
  const head = group.getObjectByName("Head");
  assert.ok(head);
  return {
    at: head.getWorldPosition(new Vector3()),
    faces: new Vector3(0, 0, 1).applyQuaternion(head.getWorldQuaternion(new Quaternion())),
  };
}

test("a model's pose follows from the clock, whenever it was loaded", () => {
  const [early, late, placement] = [figure(), figure(), new Matrix4().makeRotationY(2)];
  for (let seconds = 90; seconds < 100; seconds += 0.7) early.pose(placement, seconds, "Rise", { yaw: 1 });
  for (const puppet of [early, late]) assert.ok(puppet.pose(placement, 100.5, "Rise", undefined));
  assert.deepEqual(headOf(early), headOf(late));
  assertNear(headOf(late).at.y, 0.5);
  assert.ok(!late.pose(placement, 101, "Fall", undefined));
  assertNear(headOf(late).at.y, 0);
});

test("a model's head holds a point as its body moves, or an angle to its body", () => {
  const [puppet, at] = [figure(), new Vector3(2, 1, 5)];
  for (const yaw of [-0.5, 0, 1]) {
    puppet.pose(new Matrix4().makeRotationY(yaw), 1.5, "Rise", { at });
    assertNear(headOf(puppet).faces.angleTo(at.clone().sub(headOf(puppet).at)), 0, 1e-3);
    puppet.pose(new Matrix4().makeRotationY(yaw), 1.5, "Rise", { yaw: 0.5 });
    assertNear(Math.atan2(headOf(puppet).faces.x, headOf(puppet).faces.z), yaw + 0.5);
  }
});

test("the goal is the last whose conditions hold, and its marker stays in the picture", () => {
  const [frame, room] = [new Frame({ height: () => 0, survey: () => new Float32Array() }), roomWith("here", [])];
  const goal = (text: string, keepsake = "", seated = false) => ({ text, keepsake, seated, item: "" });
  Object.assign(room.level ?? {}, { goals: [goal("read"), goal("board", "Letter"), goal("drive", "Letter", true)] });
  frame.rooms.push(room);
  put((frame.self = traveler()), room);
  assert.deepEqual([goalOf(frame, [])?.text, goalOf(frame, ["Letter"])?.text], ["read", "board"]);
  frame.self.vehicle = vehicleWith({});
  assert.deepEqual([goalOf(frame, [])?.text, goalOf(frame, ["Letter"])?.text], ["read", "drive"]);
  const bearings = [new Vector3(0, 0, -9), new Vector3(99, 0, -9), new Vector3(-1, 0, 9)].map((at) =>
    bearingOf(at, new PerspectiveCamera()),
  );
  assert.deepEqual(
    bearings.map(({ x, inView }) => `${x.toFixed(2)} ${String(inView)}`),
    ["0.00 true", "0.88 false", "-0.88 false"],
  );
});
