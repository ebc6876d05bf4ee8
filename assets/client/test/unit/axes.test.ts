import assert from "node:assert/strict";
import { test } from "node:test";
import { Axes } from "../../src/input/axes";

function forwardAt(axes: Axes, ...moments: number[]): number[] {
  return moments.map((now) => {
    axes.sample(now);
    return axes.forward;
  });
}

test("a tap between two samples lasts a whole tick, and then ends", () => {
  const axes = new Axes();
  axes.press("KeyW");
  axes.release("KeyW");
  assert.deepEqual(forwardAt(axes, 100, 110, 120, 130), [1, 1, 1, 0]);
});

test("a key that was held ends at once", () => {
  const axes = new Axes();
  axes.press("KeyS");
  assert.deepEqual(forwardAt(axes, 100, 200), [-1, -1]);
  axes.release("KeyS");
  assert.deepEqual(forwardAt(axes, 201), [0]);
});

test("two keys for one direction count once, and opposites cancel", () => {
  const axes = new Axes();
  for (const code of ["KeyW", "ArrowUp", "KeyA", "ArrowRight", "KeyQ"]) axes.press(code);
  assert.deepEqual([...forwardAt(axes, 0, 50), axes.right], [1, 1, 0]);
  axes.release("KeyW");
  axes.release("KeyA");
  assert.deepEqual([...forwardAt(axes, 100), axes.right], [1, 1]);
});

test("clearing lets go of keys whose release never comes", () => {
  const axes = new Axes();
  axes.press("KeyW");
  axes.clear();
  assert.deepEqual(forwardAt(axes, 0), [0]);
});

test("either Shift holds the handbrake, until it is released or the keys are cleared", () => {
  const axes = new Axes();
  const heldAt = (now: number) => (axes.sample(now), axes.handbrake);
  axes.press("ShiftLeft");
  assert.deepEqual([heldAt(0), heldAt(50), axes.forward, axes.right], [true, true, 0, 0]);
  axes.release("ShiftLeft");
  assert.equal(heldAt(100), false);
  axes.press("ShiftRight");
  assert.equal(heldAt(150), true);
  axes.clear();
  assert.equal(heldAt(151), false);
});
