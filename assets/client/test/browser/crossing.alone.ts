// This counts frames, so no other test runs beside it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Triple } from "../../src/core/level";
import type { Report } from "../../src/probe";
import { openSeeingProfile } from "./browsers";
import { patchOf } from "./pixels";
import { Player, type Sight } from "./player";
import { Relay } from "./relay";
import { Server } from "./server";
import { cartOf } from "./steering";
import { recordStatuses } from "./tampering";

const worlds = ["shore", "heath"].flatMap((id) => ["--world", join(import.meta.dirname, `${id}.json`)]);
const [magenta, blue] = [[1, 0, 1] as const, [0, 0, 1] as const];

const isHeath = (room: string) => room.includes(":heath:");

/** How far past the arch a point of either room is. */
function progress(room: string, [x, , z]: Triple): number {
  return isHeath(room) ? x - 10 : -12 - z;
}

/** Samples the page's state every two ticks, until the returned function is called. */
async function record(page: Page): Promise<() => Promise<Report[]>> {
  const log = await page.evaluateHandle(() => {
    const log = { samples: [] as Report[], at: 0, timer: 0 };
    log.timer = window.setInterval(() => {
      if (performance.now() - log.at < 34 || !globalThis.wayfare) return;
      log.samples.push(globalThis.wayfare.state());
      log.at = performance.now();
    }, 5);
    return log;
  });
  return () => log.evaluate(({ samples, timer }) => (clearInterval(timer), samples));
}

/** From 4 m before the arch until the commit is long over, the cart and the camera only go forward. */
function assertUnbroken(samples: Report[]): void {
  const trip = samples
    .map(({ room, self, things, picture: { camera, frames } }) => {
      const cart = things.find(({ key }) => key === self?.seat?.vehicle);
      assert.ok(self && cart && camera, "the traveler is seated in every sample");
      const [rider, lens] = [progress(room, self.position), progress(camera.room, camera.position)];
      return { cart: progress(room, cart.position), rider, lens, frames };
    })
    .filter(({ cart }) => cart > -4 && cart < 8);
  const story = JSON.stringify(trip, (_, value: unknown) => (typeof value === "number" ? +value.toFixed(2) : value));
  assert.ok(trip.filter(({ cart }) => cart < 0).length >= 2 && trip.filter(({ cart }) => cart > 0).length >= 4, story);
  trip.reduce((before, now) => {
    assert.ok(now.cart > before.cart + 0.02 && now.rider > before.rider + 0.02, `the cart stands still: ${story}`);
    assert.ok(now.frames === before.frames || now.lens > before.lens, `the view stands still: ${story}`);
    assert.ok(now.lens < now.rider - 6, `the camera jumps in: ${story}`);
    return now;
  });
}

/** What the GPU holds, once the last change has been drawn. */
async function holdings(player: Player, { picture: { frames } }: Sight) {
  const { picture } = await player.until("for a new picture", (now) => now.picture.frames > frames + 1);
  return { geometries: picture.geometries, textures: picture.textures, programs: picture.programs };
}

test("a driver and a passenger go through a window at speed, with 400 ms commits and 75 ms each way", async (t) => {
  const relay = await Relay.start(t, 75);
  const server = await Server.start(t, "SQLite", [...worlds, ...relay.serverFlags, "--commit-delay", "400ms"]);
  relay.leadTo(server.address);
  // A WebSocket would not be delayed.
  relay.refusesWebSockets = true;
  const profile = await openSeeingProfile(t, { width: 320, height: 200 }, "always");
  await profile.addInitScript(recordStatuses);
  const seat = async (name: string, prompt: string) => {
    const player = await Player.join(profile, relay.address, name);
    // In so small a picture, the text would hide the window.
    await player.page.locator("#hud").evaluate(({ style }) => (style.opacity = "0"));
    // Until its shaders are compiled the page stalls, and a key pressed in a stall may reach the server too late.
    await player.until("to see through the window", ({ picture }) => picture.windows === 1);
    await player.until("for a steady link", ({ stats }) => stats.loss < 0.1);
    await player.accept(prompt);
    await player.until("to sit down", ({ self }) => self.seat !== null);
    return player;
  };
  const ada = await seat("Ada", "Drive the cart");
  const bo = await seat("Bo", "Ride in the cart");
  const both = [ada, bo];

  await t.test("the window shows the other room, and what moves in it", async () => {
    await bo.screenshot("window");
    // The last frame may be from before Bo sat down.
    await bo.until("for the other floor to show within the arch", async () => {
      const floor = await patchOf(bo.page, magenta);
      return floor.share > 0.002 && floor.left > 0.4 && floor.right < 0.6;
    });
    const places: number[] = [];
    await bo.until("for the kite to move", async () => {
      const kite = await patchOf(bo.page, blue);
      if (kite.share > 0) places.push(kite.left);
      return Math.max(...places) - Math.min(...places) > 0.01;
    });
  });

  await t.test("nobody aboard can tell when they cross", async () => {
    await bo.page.mouse.click(160, 100);
    await bo.until("for the lock", () => bo.page.evaluate(() => document.pointerLockElement !== null));
    const canvas = await bo.page.evaluateHandle(() => document.pointerLockElement);
    const before = await Promise.all(both.map((player) => player.sight()));
    await Promise.all(both.map(({ page }) => page.evaluate(() => (globalThis.statuses = []))));
    const recordings = await Promise.all(both.map(({ page }) => record(page)));

    await ada.hold("KeyW");
    const crossing = await ada.until("to pass the arch", ({ room }) => isHeath(room));
    assert.ok(cartOf(crossing).speed > 6);
    // No passenger can foresee a change of the driver's keys, at a doorway or anywhere else.
    await bo.until("for the server's word", ({ stats }) => stats.arrivals === 1);
    await ada.hold();
    await ada.until("to lose speed", (sight) => cartOf(sight).speed < 5);
    await ada.hold("ShiftLeft");

    for (const [i, player] of both.entries()) {
      assertUnbroken((await recordings[i]?.()) ?? []);
      const { room, connections, stats, picture } = await player.sight();
      t.diagnostic(`arrival correction: ${stats.arrival} m`);
      assert.ok(isHeath(room) && stats.arrivals === 1 && stats.arrival < 0.02, JSON.stringify(stats));
      assert.deepEqual([connections, picture.builds], [1, before[i]?.picture.builds]);
      assert.deepEqual(await player.page.evaluate(() => statuses), []);
    }
    assert.ok(await canvas.evaluate((held) => held?.isConnected && held === document.pointerLockElement));
    assert.ok((await patchOf(bo.page, magenta)).share > 0.3);
    assert.deepEqual(bo.errors, []);
  });
  await bo.page.close();

  await t.test("crossing to and fro builds nothing and leaks nothing, and driving away frees the stage", async () => {
    const shuttle = async (key: "KeyW" | "KeyS") => {
      await ada.hold(key);
      const { picture } = await ada.until("to cross", ({ room }) => isHeath(room) === (key === "KeyW"));
      await ada.hold("ShiftLeft");
      return { builds: picture.builds, ...(await holdings(ada, await ada.sight())) };
    };
    await shuttle("KeyS");
    const first = await shuttle("KeyW");
    for (let trips = 0; trips < 2; trips++) {
      await shuttle("KeyS");
      assert.deepEqual(await shuttle("KeyW"), first);
    }
    await shuttle("KeyS");
    await ada.hold("KeyW");
    await ada.until("to pass the arch", ({ room }) => isHeath(room));
    // The commit is still being held. Were this release lost, the cart would never stop.
    await ada.hold();
    await ada.until("to roll to a stop", (sight) => cartOf(sight).speed < 0.5);
    await ada.hold("KeyW");
    const away = await holdings(ada, await ada.until("to leave the arch", ({ openings }) => openings.length === 0));
    assert.ok(away.geometries < first.geometries && away.textures < first.textures, JSON.stringify([first, away]));
    assert.deepEqual(ada.errors, []);
  });
  await server.audit();
});
