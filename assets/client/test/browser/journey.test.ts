import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openProfile } from "./browsers";
import { Player, type Sight } from "./player";
import { Server } from "./server";
import { board, cartOf, distance, driveTo, parkAt, spotOf, untilParked, walkTo } from "./steering";

const arch = [0, -20.2] as const;
/** Rooms save every 4 s. Nothing shows when one has, so this is the one wait by the clock. */
const autosaveMs = 5500;

/** What a crossing or a restart must leave as it was. */
function belongings({ self, things }: Sight) {
  return {
    key: self.key,
    seat: self.seat,
    carried: things.filter(({ holder }) => holder === self.key).map(({ key }) => key),
  };
}

/** Drives to the arch and crosses by E, and checks that everyone arrives as they left. */
async function cross(driver: Player, riders: Player[], instance: number): Promise<void> {
  const before = await Promise.all(riders.map((rider) => rider.sight()));
  const parked = await parkAt(driver, arch, 4.3);
  assert.ok(!parked.room.endsWith(`:${instance}`), `the cart has rolled through to ${parked.room}`);
  for (const rider of riders) assert.ok((await rider.sight()).self.seat, "a rider has fallen off on the way");
  await driver.accept("Travel with the cart and passengers");
  for (const [i, rider] of riders.entries()) {
    const after = await rider.until(
      `to arrive in room ${instance}`,
      ({ room, self }) => room.endsWith(`:${instance}`) && self.seat !== null,
    );
    assert.ok(before[i]);
    assert.deepEqual(belongings(after), belongings(before[i]));
    assert.equal(after.connections, before[i].connections, "a crossing keeps the connection");
    await rider.reads("room-detail", `Room ${instance} · 2 travelers`);
  }
}

// The other browser tests use the embedded journal, and Firefox's restarts on it.
test("two players drive through the arch, outlive the server and drive back, on PostgreSQL", async (t) => {
  const [server, profile] = [await Server.start(t, "PostgreSQL"), await openProfile(t)];
  const ada = await Player.join(profile, server.address, "Ada");
  await board(ada, [1.9, 4], "Drive the cedar cart");
  const bo = await Player.join(profile, server.address, "Bo");
  const both = [ada, bo];
  await walkTo(bo, [5.7, 6]);
  await bo.screenshot("journey-1-court");
  await bo.accept("Take the lantern");
  await bo.reads("carried", "Carrying: lantern");
  await board(bo, [1.9, 4], "Ride in the cedar cart");
  const [driver, passenger] = [await ada.sight(), await bo.sight()];
  assert.notEqual(driver.self.key, passenger.self.key, "two windows of one profile are two travelers");
  assert.deepEqual([driver.self.seat?.number, passenger.self.seat?.number], [1, 2]);
  await ada.screenshot("journey-2-aboard");

  await cross(ada, both, 2);
  await driveTo(ada, [0, -11], 2);
  await untilParked(ada);
  await sleep(autosaveMs);
  await bo.screenshot("journey-3-arrived");

  const before = await Promise.all(both.map((player) => player.sight()));
  await server.kill();
  for (const player of both) await player.reads("status", "Reconnecting");
  await server.run();
  for (const [i, player] of both.entries()) {
    const [was, now] = [before[i], await player.sight()];
    assert.ok(was && now.connections > was.connections);
    assert.equal(now.room, was.room);
    assert.deepEqual(belongings(now), belongings(was));
    assert.ok(distance(now.self, spotOf(was.self)) < 0.05, `${now.self.name} is where they were`);
  }

  await cross(ada, both, 1);
  const home = await untilParked(bo);
  assert.equal(home.things.filter(({ name }) => name === "cedar cart").length, 1);
  assert.equal(cartOf(home).key, cartOf(passenger).key);
  await server.audit();
  assert.deepEqual([...ada.errors, ...bo.errors], []);
});
