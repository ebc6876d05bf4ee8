import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { effects, maxSprays, Sprays } from "../../src/show/sprays";
import { isSound } from "../../src/sound/voices";

const server = readFileSync(new URL("../../../../server/internal/room/audience.go", import.meta.url), "utf8");
const offered = (list: string) =>
  JSON.parse(`[${new RegExp(`${list} += \\[\\]string\\{(.+)\\}`).exec(server)?.[1] ?? "?"}]`) as string[];

function motesIn(sprays: Sprays, room: string, now: number): number {
  let count = 0;
  sprays.expire(now);
  sprays.draw({ add: (_, at, radius) => (count += Number(radius > 0 && at.length() < 20)) }, room, now);
  return count;
}

test("the page can make every sound and effect that the server offers", () => {
  assert.deepEqual([...effects.keys()], offered("Effects"));
  for (const sound of offered("Sounds")) assert.ok(isSound(sound), sound);
  assert.ok(!isSound("constructor"));
});

test("each effect shows in its own room, and ends by itself", () => {
  for (const name of effects.keys()) {
    const sprays = new Sprays();
    sprays.start("court", name, [1, 2, 3], 1000);
    assert.ok(motesIn(sprays, "court", 1200) > 0, name);
    assert.equal(motesIn(sprays, "house", 1200), 0);
    assert.deepEqual([motesIn(sprays, "house", 4000), sprays.size], [0, 0], name);
  }
});

test("a flood of effects is bounded", () => {
  const sprays = new Sprays();
  for (let i = 0; i < 1000; i++) sprays.start("court", "explosion", [0, 0, 0], 0);
  assert.equal(sprays.size, maxSprays);
});
