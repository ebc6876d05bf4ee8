import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";
import { distance, spotOf } from "./steering";

test("two players form a party, and one follows the other by the world map", async (t) => {
  const server = await Server.start(t, "SQLite", ["--config", join(import.meta.dirname, "isles.json")]);
  const profile = await openProfile(t);
  const ada = await Player.join(profile, server.address, "<b>Ada</b>");
  const bo = await Player.join(profile, server.address, "Bo");

  // Ada uses the keys, and Bo the mouse.
  const { keyboard } = ada.page;
  await keyboard.press("KeyM");
  await ada.reads("menu-rows", "The Court, room 2");
  await keyboard.press("Digit4");
  await ada.reads("menu-rows", "You carry nothing.");
  await keyboard.press("Digit3");
  await ada.reads("menu-rows", "BoInvite");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await bo.reads("party", "<b>Ada</b> invites you");
  await bo.page.getByRole("button", { name: "Menu" }).click();
  await bo.page.getByRole("button", { name: "Accept" }).click();
  await bo.reads("menu-rows", "<b>Ada</b>LeaderBoLeave the party");
  await bo.page.keyboard.press("Escape");

  await keyboard.press("Digit2");
  await ada.reads("menu-rows", "The VaultLocked: needs the keepsake “Seal”");
  await bo.reads("hold", "Waiting for host...");
  const players = await Promise.all([ada, bo].map(async (player) => ({ player, before: await player.sight() })));
  for (const { player } of players) await player.hold("KeyW");
  await sleep(200); // Long enough to walk, if the keys got through.
  await ada.screenshot("party-1-map");
  await bo.screenshot("party-2-held");
  for (const { player, before } of players) {
    assert.ok(
      distance((await player.sight()).self, spotOf(before.self)) < 0.01,
      "a menu and a hold both stop the keys",
    );
    await player.hold();
  }

  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  for (const { player } of players) {
    await player.reads("room-name", "The Meadow");
    const { self, connections } = await player.sight();
    await player.hold("KeyS");
    await player.until("to walk again", (now) => distance(now.self, spotOf(self)) > 0.3);
    assert.deepEqual([connections, player.errors], [1, []]);
  }
});
