import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { insecureHost, openProfile } from "./browsers";
import { Player } from "./player";
import { Relay } from "./relay";
import { Server } from "./server";
import { board, cartOf, distance, spotOf } from "./steering";
import { allowThrottling, recordStatuses, safariDatagrams, staleUntilReloaded } from "./tampering";

const hills = ["--world", join(import.meta.dirname, "hills.json")];
const oneWayMs = 75;

/** Presses a key, and returns how far the traveler gets in 50 ms for which the page can hear nothing. */
async function stepUnheard(player: Player<Page>, key: string): Promise<number> {
  const step = await player.page.evaluateHandle(() => ({
    metres: new Promise<number>((resolve) => {
      window.onkeydown = () => {
        const [x = 0, , z = 0] = globalThis.wayfare?.state().self?.position ?? [];
        for (const end = performance.now() + 50; performance.now() < end;);
        const [laterX = 0, , laterZ = 0] = globalThis.wayfare?.state().self?.position ?? [];
        window.onkeydown = null;
        resolve(Math.hypot(laterX - x, laterZ - z));
      };
    }),
  }));
  await player.page.keyboard.press(key);
  return step.evaluate(({ metres }) => metres);
}

test("a page plays over a slow link, a blocked one and an insecure one", async (t) => {
  const relay = await Relay.start(t, oneWayMs);
  const server = await Server.start(t, "SQLite", [...hills, ...relay.serverFlags]);
  // Drawing in software stalls the page, and a smaller window stalls it less.
  const profile = await openProfile(t, { width: 320, height: 240 });
  relay.leadTo(server.address);
  const page = await profile.newPage();
  for (const script of [recordStatuses, safariDatagrams, allowThrottling]) await page.addInitScript(script);
  // On a busy machine the WebSocket could win the first race. It is refused until it is wanted.
  relay.refusesWebSockets = true;
  const eve = await Player.open(page, relay.address, { name: "Eve" });

  await t.test("at 75 ms each way the traveler moves before the server can have answered", async () => {
    await eve.until("to move at once", async ({ self, stats }) => {
      if (self.speed > 0.01 || stats.predicted === 0 || stats.roundTripMs < 1.8 * oneWayMs) return false;
      if ((await stepUnheard(eve, "KeyS")) > 0.01) return true;
      // A stall can spoil a try. The server's answer to it must not pass for the next one's step.
      await sleep(2000);
      return false;
    });
  });

  await t.test("F3 shows the link's figures, and hides them again", async () => {
    await page.keyboard.press("F3");
    await eve.reads(
      "meters",
      /WebTransportRound trip\d{3,} msLoss[\d.]+%Received\d{2,} B\/sSent\d{2,} B\/sCorrections/,
    );
    await eve.reads("meters", /Room's tick(?!0\.00)[\d.]+ ms/);
    await page.keyboard.press("F3");
    await page.locator("#meters").waitFor({ state: "hidden" });
  });

  await board(eve, [1.8, 0], "Drive the cart");
  const seated = await eve.sight();

  await t.test("a hidden page, with no frames or timers, lets go of the keys and goes on sending", async () => {
    await eve.hold("ShiftLeft");
    const before = await eve.until("for the wheels to lock", (sight) => cartOf(sight).locked);
    const sent = await page.evaluate(() => {
      globalThis.throttled = true;
      document.dispatchEvent(new Event("visibilitychange"));
      return datagramsSent;
    });
    // Asking for the state would itself update the client.
    for (let waits = 0; (await page.evaluate(() => datagramsSent)) < sent + 30; waits++) {
      assert.ok(waits < 600, "the page has stopped sending");
      await sleep(100);
    }
    const after = await eve.sight();
    await page.evaluate(() => (globalThis.throttled = false));
    await eve.hold();
    assert.deepEqual([cartOf(after).locked, after.connections], [false, before.connections]);
  });

  await t.test("when UDP is cut the page says so, and comes back by WebSocket to the same seat", async () => {
    await page.evaluate(() => (globalThis.statuses = []));
    [relay.dropsUdp, relay.refusesWebSockets] = [true, false];
    const after = await eve.until("for the WebSocket", ({ transport }) => transport === "WebSocket");
    assert.deepEqual([after.self.key, after.self.seat], [seated.self.key, seated.self.seat]);
    // It keeps the silent connection while it dials, so it is "reconnecting" only if that closes first.
    assert.match(await page.evaluate(() => statuses.join(" ")), /stalled (reconnecting )?(loading )?playing/);
    await eve.hold("KeyW");
    await eve.until("to drive", (sight) => distance(cartOf(sight), spotOf(cartOf(after))) > 3);
    assert.deepEqual(eve.errors, []);
  });
  await page.close();

  const insecure = server.address.replace("127.0.0.1", insecureHost);
  const tab = await profile.newPage();

  await t.test("a page of another build names both, and offers a reload", async () => {
    const html = await (await fetch(server.address)).text();
    const build = /"wayfare-build" content="(\w+)"/.exec(html)?.[1] ?? assert.fail("the page names no build");
    await tab.addInitScript(staleUntilReloaded);
    await tab.goto(`${insecure}/?name=Fay&quality=low`);
    await tab.getByRole("button", { name: "Enter the world" }).click();
    await tab.locator("#status", { hasText: new RegExp(`"0ld".*"${build}"`) }).waitFor();
    await tab.route("**/releases/*", (route) => route.fulfill({ body: "Sign in to use this network." }), { times: 1 });
    await tab.getByRole("button", { name: "Reload" }).click();
    await tab.getByRole("button", { name: "Enter the world" }).click();
  });

  await t.test("a level that comes spoilt is fetched again", async () => {
    await tab.locator("#notices", { hasText: "the world cannot be read" }).waitFor({ state: "attached" });
    await tab.locator("body[data-status=playing]").waitFor({ state: "attached" });
  });

  await t.test("a page that is not a secure context plays, and its tabs are still two travelers", async () => {
    const seen = await tab.evaluate(() => [isSecureContext, wayfare?.state().transport, wayfare?.state().self?.name]);
    assert.deepEqual(seen, [false, "WebSocket", "Fay"]);
    const gus = await Player.join(profile, insecure, "Gus");
    await gus.reads("traveler-name", "Gus");
    assert.deepEqual(gus.errors, []);
  });
});
