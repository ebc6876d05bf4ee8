import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Vector3 } from "three";
import { Frame } from "../../src/core/frame";
import { nameOf } from "../../src/hud/words";
import { noGround } from "./grounds";

// The Go tests check that this is what the wasm writes.
const sampleFile = new URL("../../../../netcode/browser/internal/page/testdata/frame.json", import.meta.url);
const sample = Float64Array.from(JSON.parse(readFileSync(sampleFile, "utf8")) as number[]);

const door = { position: [0, 0, 0], yaw: 0, width: 4, height: 3, walkThrough: true } as const;
const level = { objects: [], doorways: ["north", "south"].map((id) => ({ ...door, id })) };

function readSample(): Frame {
  const frame = new Frame(noGround);
  for (const handle of [2, 3, 4, 6]) frame.learn({ type: "thing", handle, key: "", name: "" });
  for (const handle of [1, 5]) frame.learn({ type: "room", handle, id: `room ${handle}`, title: "", release: "a" });
  frame.learn({ type: "level", release: "a", level });
  frame.read(sample, 0);
  return frame;
}

/** A frame of one room, which holds the sample's rider alone. */
function riderIn(room: number, passed: boolean): Float64Array {
  return Float64Array.of(1, 0, 4, 0, 0, Number(passed), room, 1, 4, ...new Float64Array(25));
}

test("a frame is read as Go wrote it", () => {
  const { things, self, gaze } = readSample();
  const [cart, item, rider] = things;
  assert.ok(cart && item && rider);
  assert.deepEqual(gaze, { yaw: 0.5, pitch: -0.25 });
  assert.deepEqual(
    [...cart.position, ...cart.rotation, cart.steer, cart.wheelSpeed, ...cart.drops],
    [1, 2, 3, 0, 0, 0, 1, 0.5, 6, 1, 2, 3, 4],
  );
  assert.deepEqual(
    [[...rider.velocity], rider.gaze, rider.grounded, rider.seat],
    [[1, 0, 0], { yaw: 1.5, pitch: 0.75 }, true, 2],
  );
  assert.deepEqual(
    things.map(({ locked, swimming }) => [locked, swimming]),
    [
      [true, false],
      [false, true],
      [false, false],
    ],
  );
  assert.equal(self, rider);
  assert.deepEqual([nameOf(item), nameOf(cart)], [" ×3", ""]);
  assert.equal(rider.vehicle, cart);
  assert.equal(item.holder, rider);
});

test("an opening has its doorways, its transform and the room beyond", () => {
  const { openings, rooms, room } = readSample();
  const { near, far, beyond, live, behind, transform } = openings[0] ?? assert.fail();
  assert.deepEqual([near.id, far.id, live, behind, beyond.things.length], ["north", "south", true, false, 1]);
  assert.deepEqual([...new Vector3(1, 0, -15).applyMatrix4(transform)], [-1, 0, -25]);
  assert.ok(beyond === rooms[1] && beyond.level === room?.level);
});

test("a traveler is the same thing in the next room, and only a change of room with no aperture is a cut", () => {
  const frame = readSample();
  const { self } = frame;
  const after = (room: number, passed: boolean) => {
    frame.read(riderIn(room, passed), 0);
    assert.equal(frame.self, self);
    return [self?.crossings, frame.cuts];
  };
  assert.deepEqual(after(5, true), [1, 0]);
  assert.deepEqual(after(5, false), [1, 0]);
  assert.deepEqual(after(5, true), [2, 0], "a doorway into the same room");
  assert.deepEqual(after(1, false), [3, 1]);
});

test("an emptier frame leaves nothing of the last", () => {
  const frame = readSample();
  frame.read(new Float64Array(6), 0);
  assert.deepEqual([frame.things, frame.self, frame.rooms, frame.openings], [[], undefined, [], []]);
});

test("a thing that has gone cannot be in a frame", () => {
  const frame = readSample();
  frame.learn({ type: "gone", handle: 3 });
  assert.throws(() => frame.read(sample, 0), /handle 3/);
});
