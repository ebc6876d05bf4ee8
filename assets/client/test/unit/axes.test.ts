import assert from "node:assert/strict";
import { test } from "node:test";
import { Axes, type Steer } from "../../src/input/axes";
import { storedSettings } from "./fixtures";

const tickMs = 1000 / 60;

/** Returns axes, and each change that they pass on. */
function watch() {
  const changes: Parameters<Steer>[] = [];
  let last = { moment: 0, controls: "0,0,false" };
  const axes = new Axes((moment, ...controls) => {
    assert.ok(moment >= last.moment, `${moment} came after ${last.moment}`);
    if (controls.join() !== last.controls) changes.push([moment, ...controls]);
    last = { moment, controls: controls.join() };
  }, storedSettings().keymap);
  return { axes, changes };
}

test("a key is passed on as it moves, and reads as held on every frame between", () => {
  for (const rate of [3, 30, 60, 144, 240]) {
    const { axes, changes } = watch();
    axes.press("KeyS", 100);
    assert.equal(changes.length, 1);
    for (let now = 101; now < 1100; now += 1000 / rate) axes.advance(now);
    axes.release("KeyS", 1100);
    assert.deepEqual(changes, [
      [100, -1, 0, false],
      [1100, 0, 0, false],
    ]);
  }
});

test("a tap lasts one tick, however short it is and however late the next frame", () => {
  for (const tapMs of [0, 5]) {
    const { axes, changes } = watch();
    axes.press("KeyD", 100);
    axes.press("KeyW", 101);
    axes.release("KeyW", 101 + tapMs);
    axes.release("KeyD", 101 + tapMs);
    axes.advance(110);
    axes.advance(400);
    assert.deepEqual(changes, [
      [100, 0, 1, false],
      [101, 1, 1, false],
      [100 + tickMs, 1, 0, false],
      [101 + tickMs, 0, 0, false],
    ]);
  }
});

test("a tap that is heard of after a later frame still lasts a tick", () => {
  const { axes, changes } = watch();
  axes.advance(200);
  axes.press("KeyW", 100);
  axes.release("KeyW", 150);
  axes.advance(300);
  assert.deepEqual(changes, [
    [200, 1, 0, false],
    [200 + tickMs, 0, 0, false],
  ]);
});

test("two keys for one direction count once, and opposites cancel", () => {
  const { axes, changes } = watch();
  for (const code of ["KeyW", "ArrowUp", "KeyA", "ArrowRight", "KeyQ"]) axes.press(code, 0);
  assert.deepEqual(changes.at(-1), [0, 1, 0, false]);
  for (const code of ["KeyW", "KeyA"]) axes.release(code, 100);
  assert.deepEqual(changes.at(-1), [100, 1, 1, false]);
});

test("clearing is neutral at once, and a late release changes nothing", () => {
  const { axes, changes } = watch();
  for (const code of ["KeyW", "ShiftLeft"]) axes.press(code, 0);
  axes.clear(1);
  axes.release("KeyW", 2);
  axes.press("ShiftRight", 50);
  assert.deepEqual(changes.slice(1), [
    [0, 1, 0, true],
    [1, 0, 0, false],
    [50, 0, 0, true],
  ]);
});

test("sticks add to keys up to a full tilt, and are let go with them", () => {
  const { axes, changes } = watch();
  axes.tilt("gamepad", { forward: 0.5, right: -0.25, handbrake: true }, 0);
  axes.press("KeyW", 10);
  axes.clear(50);
  assert.deepEqual(changes, [
    [0, 0.5, -0.25, true],
    [10, 1, -0.25, true],
    [50, 0, 0, false],
  ]);
});
