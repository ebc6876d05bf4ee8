import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { openProfile } from "./chromium";
import { Player } from "./player";
import { Server } from "./server";
import { board, cartOf, untilParked } from "./steering";

const hills = ["--world", join(import.meta.dirname, "hills.json")];

test("a window keeps its traveler and lets go of its keys", async (t) => {
  const [server, profile] = [await Server.start(t, "SQLite", hills), await openProfile(t)];
  const name = "<b>Cy</b>";
  const cy = await Player.join(profile, server.address, name);
  const { self } = await cy.until("to land", (sight) => sight.self.speed < 0.1);
  await cy.screenshot("hills");

  await t.test("names stay text", async () => {
    await cy.reads("traveler-name", name);
    await cy.reads("room-name", "<i>Hills</i>");
  });

  await t.test("dragging the mouse to the right looks to the right", async () => {
    await cy.page.mouse.move(300, 200);
    await cy.page.mouse.down();
    await cy.page.mouse.move(400, 200);
    await cy.until("to turn", (sight) => sight.self.yaw < self.yaw - 0.2);
    await cy.page.mouse.move(300, 200);
    await cy.page.mouse.up();
  });

  await t.test("losing the pointer lock releases a held key", async () => {
    await cy.page.mouse.click(300, 200);
    await cy.until("for the lock", () => cy.page.evaluate(() => document.pointerLockElement !== null));
    await cy.hold("KeyS");
    await cy.until("to walk", (sight) => sight.self.speed > 1);
    await cy.page.evaluate(() => document.exitPointerLock());
    await cy.until("to stop", (sight) => sight.self.speed < 0.1);
    await cy.hold();
  });

  await t.test("a 5 ms tap is not lost", async () => {
    const [x] = (await cy.sight()).self.position;
    await cy.page.keyboard.press("KeyD", { delay: 5 });
    await cy.until("to step right", (sight) => sight.self.position[0] > x + 0.005 && sight.self.speed < 0.1);
  });

  await t.test("losing focus releases a held key", async () => {
    await cy.hold("KeyS");
    await cy.until("to walk", (sight) => sight.self.speed > 1);
    await cy.page.evaluate(() => window.dispatchEvent(new Event("blur")));
    await cy.until("to stop", (sight) => sight.self.speed < 0.1);
    await cy.hold();
  });

  await t.test("a reload keeps the seat on a moving cart, and does not replay the throttle", async () => {
    await board(cy, [1.8, 0], "Drive the cart");
    await cy.hold("KeyW");
    const before = await cy.until("to gain speed", (sight) => cartOf(sight).speed > 9);
    await cy.page.reload();
    const after = await untilParked(cy);
    assert.deepEqual([after.self.key, after.self.seat], [self.key, before.self.seat]);
    // From 10 m/s a cart coasts 33 m. Under throttle it would go on up the hill and off the world.
    const rolled = cartOf(before).position[2] - cartOf(after).position[2];
    assert.ok(rolled > 10 && rolled < 60, `the cart rolled ${rolled} m`);
  });

  await t.test("Shift holds the handbrake, until the window loses focus", async () => {
    await cy.reads("hints", "Handbrake");
    await cy.hold("ShiftLeft");
    await cy.until("for the wheels to lock", (sight) => cartOf(sight).locked);
    await cy.page.evaluate(() => window.dispatchEvent(new Event("blur")));
    await cy.until("for the wheels to be free", (sight) => !cartOf(sight).locked);
    await cy.hold();
  });

  await t.test("a new window returns to the traveler of one that was closed", async () => {
    assert.deepEqual(cy.errors, []);
    await cy.page.close();
    const again = await Player.join(profile, server.address, "Another");
    assert.equal((await again.sight()).self.key, self.key);
    await again.page.close();
  });

  await t.test("a game port that drops every packet is named", async (t) => {
    const silent = createSocket("udp4").bind(0, "127.0.0.1");
    t.after(() => silent.close());
    await once(silent, "listening");
    const { port } = silent.address();
    const page = await profile.newPage();
    await page.route("**/connect", (route) => route.fulfill({ json: { url: `https://127.0.0.1:${port}/play` } }));
    await page.goto(server.address);
    await page.locator("#status", { hasText: `UDP port ${port}` }).waitFor();
    await page.close();
  });

  const obstacles = {
    "no WebTransport": () => void Reflect.deleteProperty(globalThis, "WebTransport"),
    "no WebGL 2": () => void Reflect.set(HTMLCanvasElement.prototype, "getContext", Function.prototype),
  };
  for (const [reason, cripple] of Object.entries(obstacles)) {
    await t.test(`a browser with ${reason} is told so`, async () => {
      const page = await profile.newPage();
      await page.addInitScript(cripple);
      await page.goto(server.address);
      await page.locator("#status", { hasText: reason }).waitFor();
      assert.ok(await page.getByRole("button", { name: "Try again" }).isVisible());
      await page.close();
    });
  }
});
