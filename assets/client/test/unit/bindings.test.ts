import assert from "node:assert/strict";
import { test } from "node:test";
import { hintsFor } from "../../src/hud/words";
import { Bindings } from "../../src/input/bindings";
import { freeDigits } from "../../src/show/board";
import { storedSettings } from "./fixtures";

function bound() {
  const sent: string[] = [];
  const key = (code: string, value: number) => ({ code, value });
  const controls = [
    { name: "boost", axis: false, keys: [key("ShiftLeft", 1), key("Digit3", 1)] },
    { name: "lean-over", axis: true, keys: [key("KeyZ", -1), key("KeyX", 1)] },
  ];
  return { sent, bindings: new Bindings(controls, (control, value) => sent.push(`${control}=${value}`)) };
}

test("a button is down while any of its keys is, and opposite keys cancel", () => {
  const { sent, bindings } = bound();
  for (const code of ["ShiftLeft", "Digit3", "KeyZ", "KeyX"]) bindings.key(code, true);
  for (const code of ["ShiftLeft", "KeyZ"]) bindings.key(code, false);
  assert.deepEqual(sent.splice(0), ["0=1", "1=-1", "1=0", "1=1"]);
  bindings.repeat();
  bindings.clear();
  assert.deepEqual(sent, ["0=1", "1=1", "0=0", "1=0"]);
});

test("a module's value joins the keys', within bounds", () => {
  const { bindings } = bound();
  bindings.set("lean-over", 0.5);
  bindings.key("KeyX", true);
  assert.equal(bindings.get("lean-over"), 1);
  bindings.clear();
  assert.equal(bindings.get("lean-over"), 0.5);
  assert.throws(() => bindings.get("bost"), /no button or axis "bost". They have: boost, lean-over/);
  assert.throws(() => bindings.set("boost", NaN), /cannot be set to NaN/);
});

test("a game's keys are hinted at, in place of what they took", () => {
  const { bindings } = bound();
  const { labels } = storedSettings();
  const own = bindings.hints((code) => labels.ofKey(code));
  const shown = hintsFor("driving", own, labels).map(([caps, meaning]) => `${caps.join(" ")}: ${meaning}`);
  assert.deepEqual(
    bindings.pads().map(({ name }) => name),
    ["Boost", "Lean over −", "Lean over +"],
  );
  assert.deepEqual(shown.slice(0, 3), ["Shift 3: Boost", "Z X: Lean over", "W S: Drive"]);
  assert.ok(!shown.includes("Shift: Handbrake"));
  assert.deepEqual(freeDigits(1, bindings).slice(0, 3), [2, 4, 5]);
});
