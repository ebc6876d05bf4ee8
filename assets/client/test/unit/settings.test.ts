import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { actionNames } from "../../src/input/keymap";
import type { Control } from "../../src/input/labels";
import { Settings } from "../../src/settings";
import { storedSettings } from "./fixtures";

test("settings are stored, and what is unsound in them is as usual", () => {
  const { settings, storage } = storedSettings();
  const usual = settings.now;
  settings.nudge("volume", 99);
  settings.nudge("sensitivity", 1);
  settings.switchMute("bo");
  assert.deepEqual(storedSettings(storage.text).settings.now, { ...usual, volume: 1, sensitivity: 1.2, muted: ["bo"] });
  for (const text of [
    "{",
    "null",
    "7",
    '{"volume": 9, "quality": "best", "keys": {"jump": 1}, "muted": [{}], "chat": 0}',
  ]) {
    assert.deepEqual(storedSettings(text).settings.now, usual, text);
  }
  const denied = new Settings(() => assert.fail("storage is turned off"));
  denied.change({ silent: true });
  assert.ok(denied.now.silent);
});

test("rebinding leaves no action without a key of its own", () => {
  const { keymap } = storedSettings();
  assert.deepEqual(
    ["Escape", "Digit1", "ControlLeft"].map((code) => keymap.bind("jump", code)),
    [false, false, false],
  );
  keymap.bind("jump", "KeyW");
  keymap.bind("cast", "ArrowLeft");
  assert.deepEqual(
    ["KeyW", "Space", "ArrowUp", "ArrowLeft", "KeyF"].map((code) => keymap.actionOf(code)),
    ["jump", "forward", "forward", "cast", undefined],
  );
  for (const action of actionNames) assert.equal(keymap.actionOf(keymap.keyOf(action)), action);
});

test("every control that a goal can name has a label, which follows the keyboard's layout", () => {
  const { labels } = storedSettings();
  labels.layout = new Map(Object.entries({ KeyW: "z", KeyA: "q" }));
  assert.deepEqual(labels.of("move"), ["Z", "Q", "S", "D"]);
  const go = readFileSync(new URL("../../../goal.go", import.meta.url), "utf8");
  for (const control of JSON.parse(`[${/controlNames = \[\]string\{(.+)\}/.exec(go)?.[1] ?? "?"}]`) as Control[]) {
    for (labels.device of ["keyboard", "gamepad", "touch"] as const) assert.ok(labels.of(control)[0], control);
  }
});
