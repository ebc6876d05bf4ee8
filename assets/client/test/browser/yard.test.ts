import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";
import { cartOf, distance, spotOf } from "./steering";

const yard = ["--world", join(import.meta.dirname, "../../../../examples/yard.json")];
const waterLevel = -0.6;

test("a traveler swims out to the yard's raft, boards it and paddles off", async (t) => {
  // Water is slow to draw in software, and a smaller window answers the keys sooner.
  const [server, profile] = [await Server.start(t, "SQLite", yard), await openProfile(t, { width: 320, height: 240 })];
  const di = await Player.join(profile, server.address, "Di");

  // The raft lies straight ahead of the spawn, in deep water.
  await di.hold("KeyW");
  await di.until("to swim", ({ self }) => self.swimming);
  await di.hold();
  await di.reads("hints", "Swim");
  const { self } = await di.until("to tread water", (sight) => sight.self.speed < 0.1);
  assert.ok(self.swimming && self.position[1] < waterLevel - 1, `the feet are at ${self.position[1]}`);

  await di.hold("KeyW");
  await di.until("to reach the raft", (sight) => distance(sight.self, [0, -14]) < 3.2);
  await di.hold();
  await di.accept("Drive the raft");
  const moored = cartOf(await di.until("to sit down", (sight) => sight.self.seat !== null));
  await di.reads("hints", "Paddle");

  await di.hold("KeyW");
  const afloat = await di.until("to paddle", (sight) => distance(cartOf(sight), spotOf(moored)) > 2);
  await di.hold();
  await di.screenshot("yard");
  assert.ok(Math.abs(cartOf(afloat).position[1] - waterLevel) < 0.2, "the raft is not at the surface");
  assert.equal(afloat.self.swimming, false);
  assert.deepEqual(di.errors, []);
});
