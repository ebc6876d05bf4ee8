import assert from "node:assert/strict";
import { test } from "node:test";
import { Standing } from "../../src/standing";

function playing(): Standing {
  const standing = new Standing();
  standing.entered();
  standing.observe(0, true);
  return standing;
}

/** The state after each step. */
function states(standing: Standing, ...steps: (() => void)[]): string {
  return steps.map((step) => (step(), standing.status.state)).join(" ");
}

test("the page loads until it has its traveler and level", () => {
  const s = new Standing();
  const said = states(
    s,
    () => s.setOut(),
    () => s.observe(3000, false),
    () => s.retrying("Down."),
    () => s.entered(),
    () => s.observe(0, false),
    () => s.observe(0, true),
  );
  assert.equal(said, "connecting connecting waiting loading loading playing");
});

test("entering again interrupts play only if there is nothing to draw", () => {
  const s = playing();
  const said = states(
    s,
    () => s.entered(),
    () => s.observe(0, false),
    () => s.lacksScenery(),
    () => s.observe(0, true),
  );
  assert.equal(said, "playing playing loading playing");
});

test("a second of silence is said, and unsaid when it ends", () => {
  const s = playing();
  s.observe(900, true);
  assert.equal(s.status.state, "playing");
  s.observe(2400, true);
  assert.deepEqual(s.status, { state: "stalled", reason: "Nothing has come from it for 2 s." });
  const said = states(
    s,
    () => s.observe(30, true),
    () => s.retrying("Lost."),
    () => s.observe(0, true),
    () => s.entered(),
  );
  assert.equal(said, "playing reconnecting reconnecting loading");
});

test("the next journey starts from nothing, and nothing hides a failure", () => {
  const s = playing();
  const said = states(
    s,
    () => s.left(),
    () => s.observe(0, true),
    () => s.retrying("Down."),
    () => s.outdated("Old."),
    () => s.observe(0, true),
    () => s.fail("Broken."),
    () => s.left(),
  );
  assert.equal(said, "lobby lobby waiting outdated outdated failed failed");
});
