// Takes the README's picture, and one of each world, the lobby and the phone's layout: `make portraits`.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Triple } from "../../src/core/level";
import { blind, glimpse } from "../browser/blind";
import { openSeeingProfile, phone } from "../browser/browsers";
import { Player } from "../browser/player";
import { Server } from "../browser/server";
import { board, driveTo, face, untilParked } from "../browser/steering";

const size = { width: 1280, height: 720 };
const maxBytes = 300_000;

/** Waits until nothing more is being built, and takes one real frame. */
async function portray<T>(player: Player<Page>, take: () => Promise<T>, windows = 0): Promise<T> {
  let last = { built: -1, frames: -1 };
  await player.until("for the picture to settle", ({ picture }) => {
    if (picture.land.built !== last.built || picture.windows < windows) last = { ...picture.land, ...picture };
    return picture.frames > last.frames + 90;
  });
  return glimpse(player.page, take);
}

test("portraits", async (t) => {
  const server = await Server.start(t, "SQLite");
  const profile = await blind(await openSeeingProfile(t, size, "always"));
  const stand = async (player: Player<Page>, at: Triple, yaw: number, pitch = 0, flying = false) => {
    await server.carry(await player.sight(), at, flying);
    await player.until(
      "to be carried",
      ({ self }) => Math.hypot(self.position[0] - at[0], self.position[2] - at[2]) < 2,
    );
    await face(player, yaw, pitch);
  };

  await t.test("the README's", async () => {
    const riders = [];
    for (const [name, spot] of Object.entries({
      Wren: [1.5, 4],
      Ada: [1.5, 4],
      Juniper: [1.5, 5],
      Bo: [1.5, 5],
    } as const)) {
      const page = await profile.newPage();
      await page.addInitScript("globalThis.frozen = true");
      const rider = await Player.visit(page, server.address, { name, room: "alder-court:1" });
      await rider.enter();
      await stand(rider, [spot[0], 0, spot[1]], 0);
      await board(rider, spot, "cart");
      riders.push(rider);
    }
    const [driver] = riders;
    assert.ok(driver);
    await driveTo(driver, [1, -9], 2);
    await driveTo(driver, [8, -16.5], 2);
    await driveTo(driver, [13.5, -17.6], 1.6);
    await untilParked(driver);
    const camera = await Player.open(await profile.newPage(), server.address, {
      quality: "high",
      room: "alder-court:1",
    });
    await stand(camera, [9.2, 0.8, -20.1], -1.98, 0.03, true);
    await camera.page.evaluate('document.getElementById("hud").hidden = true');
    const picture = await portray(camera, () => camera.page.screenshot({ type: "jpeg", quality: 86 }), 1);
    assert.ok(picture.length < maxBytes, `it has ${picture.length} bytes`);
    await writeFile(join(import.meta.dirname, "../../../../docs/wayfare.jpg"), picture);
    for (const { page } of [camera, ...riders]) await page.close();
  });

  const views: Record<string, [name: string, at: Triple, yaw: number][]> = {
    "alder-court:2": [["court", [2.2, 0, 9], -0.25]],
    "lantern-house:1": [
      ["house", [1, 0, 4], 0],
      ["hall", [0.8, 0, -12], 0.25],
    ],
    "heather-downs:1": [
      ["downs", [-7, 3, 30], 0.5],
      ["bell", [88.5, 9, -76], -0.9],
    ],
  };
  for (const [room, stands] of Object.entries(views)) {
    await t.test(room, async () => {
      const player = await Player.visit(await profile.newPage(), server.address, {
        quality: "high",
        name: "Ada",
        room,
      });
      await player.capture("portrait-lobby");
      await player.enter();
      for (const [name, at, yaw] of stands) {
        await stand(player, at, yaw);
        await portray(player, () => player.capture(`portrait-${name}`));
      }
      assert.deepEqual(player.errors, []);
      await player.page.close();
    });
  }

  await t.test("a crash, and a wake", async () => {
    const player = await Player.open(await profile.newPage(), server.address, {
      quality: "high",
      room: "heather-downs:1",
    });
    const snap = (name: string) => glimpse(player.page, () => player.capture(`portrait-${name}`));
    await stand(player, [-3.6, 4, 85], 0);
    await player.accept("buggy");
    await face(player, 2.2, -0.1);
    await player.hold("KeyS");
    await player.until("to be thrown", ({ self }) => self.limp);
    await player.hold();
    await sleep(900);
    await snap("crash");
    await stand(player, [-30, 2, 24], 0);
    await player.hold("KeyW");
    await player.until("to swim", ({ self }) => self.swimming);
    await sleep(2000);
    await snap("wake");
    await player.page.close();
  });

  await t.test("the phone's", async (t) => {
    const page = await (
      await blind(await openSeeingProfile(t, phone.size, "always", { ...phone.device, deviceScaleFactor: 2 }))
    ).newPage();
    const player = await Player.visit(page, server.address, { quality: "high", name: "Ada", room: "heather-downs:2" });
    await player.capture("portrait-phone-lobby");
    await page.getByText("Enter the world").tap();
    await stand(player, [-3.6, 4, 85], 0);
    await page.touchscreen.tap(180, 300);
    await page.locator("#prompt").tap();
    await page.locator("#chat-open").tap();
    await page.keyboard.type("Race you to the bell!\n");
    await portray(player, () => player.capture("portrait-phone"));
    await page.locator("#menu-open").tap();
    await page.getByRole("button", { name: "Settings" }).tap();
    await portray(player, () => player.capture("portrait-phone-settings"));
  });
});
