import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";
import { walkTo } from "./steering";

const world = join(import.meta.dirname, "../../../../examples/puzzle/puzzle.json");
const bells: Record<string, number> = { red: -2.6, gold: 0, blue: 2.6 };

test("two players solve the Lua puzzle", async (t) => {
  const server = await Server.start(t, "SQLite", ["--world", world]);
  const profile = await openProfile(t, { width: 320, height: 200 });
  const ada = await Player.join(profile, server.address, "Ada");
  const bo = await Player.join(profile, server.address, "Bo");
  await ada.reads("labels", "It takes two");

  await Promise.all([walkTo(ada, [-4, 4]), walkTo(bo, [0, 2])]);
  await walkTo(bo, [0, -3]);
  await walkTo(bo, [4, -4]);
  await walkTo(ada, [0, 2]);
  await bo.reads("labels", "Only you can read this");
  const tune = (await bo.page.innerText("#labels [data-id=tune]")).match(/red|gold|blue/g) ?? [];
  assert.equal(await ada.page.locator("#labels [data-id=tune]").count(), 0);

  await walkTo(ada, [0, -3]);
  for (const [rung, bell] of tune.entries()) {
    await ada.reads("labels", `${rung} of 3`);
    await walkTo(ada, [bells[bell] ?? NaN, -5.8]);
    await ada.accept(`Ring the ${bell} bell`);
  }
  await bo.reads("labels", "The beacon is lit");
  await ada.reads("buttons", "Play again");
  await ada.screenshot("puzzle");
  assert.deepEqual([...ada.errors, ...bo.errors], []);
});
