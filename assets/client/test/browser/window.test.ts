import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openProfile } from "./browsers";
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

  await t.test("a 5 ms tap of Space is a jump", async () => {
    const [, y] = (await cy.sight()).self.position;
    // Watching from the page, since a busy test could look away for the whole jump.
    const leap = await cy.page.evaluateHandle(() => {
      const seen = { highest: -Infinity, timer: 0 };
      seen.timer = window.setInterval(() => {
        seen.highest = Math.max(seen.highest, globalThis.wayfare?.state().self?.position[1] ?? -Infinity);
      }, 20);
      return seen;
    });
    await cy.page.keyboard.press("Space", { delay: 5 });
    const highest = () => leap.evaluate((seen) => seen.highest);
    await cy.until("to jump and land", async ({ self }) => (await highest()) > y + 0.2 && self.speed < 0.1);
    await leap.evaluate(({ timer }) => clearInterval(timer));
  });

  await t.test("a text field takes the keys, and releases a held one", async () => {
    await cy.hold("KeyW");
    await cy.until("to walk", (sight) => sight.self.speed > 1);
    await cy.page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
    await cy.until("to stop", (sight) => sight.self.speed < 0.1);
    await cy.hold();
    await cy.page.keyboard.type("was d");
    assert.equal(await cy.page.locator("textarea").inputValue(), "was d");
    await cy.page.locator("textarea").evaluate((field) => field.remove());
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

  await t.test("a browser with no WebGL 2 is told so", async () => {
    const page = await profile.newPage();
    await page.addInitScript(() => void Reflect.set(HTMLCanvasElement.prototype, "getContext", Function.prototype));
    await page.goto(server.address);
    await page.locator("#status", { hasText: "no WebGL 2" }).waitFor();
    assert.ok(await page.getByRole("button", { name: "Try again" }).isVisible());
  });
});
