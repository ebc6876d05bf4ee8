import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Frame } from "../../src/core/frame";

// The Go tests check that this is what the wasm writes.
const sampleFile = new URL("../../../../netcode/browser/internal/page/testdata/frame.json", import.meta.url);
const sample = Float64Array.from(JSON.parse(readFileSync(sampleFile, "utf8")) as number[]);

function readSample(): Frame {
  const frame = new Frame();
  for (const serial of [3, 4, 2 ** 24 + 1]) frame.add({ serial, key: "", name: "" });
  frame.read(sample, 0);
  return frame;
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
  assert.equal(rider.vehicle, cart);
  assert.equal(item.holder, rider);
});

test("an emptier frame leaves nothing of the last", () => {
  const frame = readSample();
  frame.read(new Float64Array(4), 0);
  assert.deepEqual([frame.things, frame.self], [[], undefined]);
});

test("a thing that has vanished cannot be in a frame", () => {
  const frame = readSample();
  frame.remove(4);
  assert.throws(() => frame.read(sample, 0), /thing 4/);
});
