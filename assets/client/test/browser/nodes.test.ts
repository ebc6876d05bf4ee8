import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";
import { distance, spotOf } from "./steering";

// A region of its own, as another test may be using the database.
const flags = ["--config", join(import.meta.dirname, "harbor.json")];

test("a page outlives the node that it came from, and follows a drain, on PostgreSQL", async (t) => {
  const [home, profile] = await Promise.all([
    Server.start(t, "PostgreSQL", flags),
    openProfile(t, { width: 320, height: 240 }),
  ]);
  // The room starts while there is one node, so it dies with that.
  const { invitation } = (await (
    await fetch(`${home.address}/lobby/enter`, { method: "POST", body: "{}" })
  ).json()) as {
    invitation: string;
  };
  const other = await Server.start(t, "PostgreSQL", flags);
  const ada = await Player.join(profile, home.address + invitation, "Ada");

  /** Ends a node, and waits until the same traveler walks again without it. */
  async function outlive(node: Server, signal: NodeJS.Signals): Promise<void> {
    const [before, start] = [await ada.sight(), Date.now()];
    const ended = node.kill(signal);
    const after = await ada.until("to be back", ({ connections }) => connections > before.connections);
    t.diagnostic(`playing again ${Date.now() - start} ms after ${signal}`);
    assert.deepEqual([after.room, after.self.key], [before.room, before.self.key]);
    await ended;
    await ada.hold("KeyS");
    await ada.until("to walk", ({ self }) => distance(self, spotOf(after.self)) > 0.5);
    await ada.hold();
  }

  await outlive(home, "SIGKILL");
  await ada.page.keyboard.press("KeyM");
  await ada.page.keyboard.press("Digit6");
  await ada.reads("menu-rows", other.address + invitation);
  await ada.page.keyboard.press("KeyM");

  await home.run();
  await outlive(other, "SIGTERM");
  await home.audit();
  assert.deepEqual(ada.errors, []);
});
