import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openFirefox } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";
import { board, cartOf, distance, spotOf, untilParked } from "./steering";

const hills = ["--world", join(import.meta.dirname, "hills.json")];

test("Firefox joins over WebTransport, drives, and returns to its seat under a new certificate", async (t) => {
  const [server, tab] = await Promise.all([Server.start(t, "SQLite", hills), openFirefox(t)]);
  const hal = await Player.open(tab, server.address, { name: "Hal", transport: "webtransport" });
  await board(hal, [1.8, 0], "Drive the cart");
  const start = spotOf(cartOf(await hal.sight()));
  await hal.hold("KeyW");
  await hal.until("to drive", (sight) => distance(cartOf(sight), start) > 2);
  await hal.hold("ShiftLeft");
  const before = await untilParked(hal);
  await hal.hold();
  await hal.screenshot("firefox");

  await server.kill("SIGTERM");
  await hal.reads("status", "Reconnecting");
  await server.run();
  const after = await hal.until("to be back", ({ connections }) => connections > before.connections);
  assert.deepEqual(
    [after.transport, after.self.key, after.self.seat],
    ["WebTransport", before.self.key, before.self.seat],
  );
  assert.ok(distance(cartOf(after), start) > 1.5, "the server never had the drive");
  assert.deepEqual(hal.errors, []);
});
