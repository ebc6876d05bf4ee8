import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openProfile } from "./browsers";
import { Player } from "./player";
import { buildGame, Server } from "./server";
import { board, driveTo } from "./steering";

const example = join(import.meta.dirname, "../../../../examples/delivery");

test("the delivery race is boosted through its gate, and the time outlasts the server", async (t) => {
  const server = await Server.start(t, "SQLite", [], await buildGame(t, example));
  const ada = await Player.join(await openProfile(t, { width: 480, height: 300 }), server.address, "<i>Ada</i>");
  const tank = async () => Number(await ada.page.evaluate("document.getElementById('tank').value"));
  await ada.reads("advice", "Take a van");
  await board(ada, [1.6, 24], "red van");
  // The bay and the gate are straight ahead.
  await ada.hold("KeyW");
  await ada.reads("advice", "Through the gate!");

  await ada.page.keyboard.down("KeyB");
  await ada.until("to burn a third of the tank", async () => (await tank()) < 0.7);
  await ada.page.keyboard.up("KeyB");
  await ada.reads("advice", "To the market!");
  await ada.until("to near the bend", ({ self }) => self.position[2] < 22);
  await driveTo(ada, [14, -26], 3.5);
  await ada.reads("best", /^<i>Ada<\/i> [\d.]+ s$/);
  await ada.screenshot("delivery");
  const best = await ada.page.innerText("#best");

  await server.kill();
  await server.run();
  await ada.page.reload();
  await ada.reads("best", best);
  assert.deepEqual(ada.errors, []);
});
