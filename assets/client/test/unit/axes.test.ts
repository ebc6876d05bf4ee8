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
