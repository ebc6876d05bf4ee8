import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readStats } from "../../src/core/stats";
import { Meters } from "../../src/hud/meters";

// The Go tests check that this is what the wasm writes.
const sampleFile = new URL("../../../../netcode/browser/internal/page/testdata/stats.json", import.meta.url);
const stats = readStats(Float64Array.of(-1, ...(JSON.parse(readFileSync(sampleFile, "utf8")) as number[])), 1);

test("figures are read as Go wrote them", () => {
  assert.deepEqual(stats, {
    roundTripMs: 150.5,
    loss: 0.25,
    silenceMs: 1200,
    bytesReceived: 5e9,
    bytesSent: 700,
    predicted: 3,
    correction: 0.5,
    corrections: 9,
    tickMs: 0.75,
    arrival: 0.125,
    arrivals: 2,
    unexplainedMs: 300,
  });
});

test("rates are of the last second", () => {
  const meters = new Meters();
  const read = (now: number, bytesReceived: number, corrections: number) =>
    Object.fromEntries(meters.read(now, { ...stats, bytesReceived, bytesSent: now * 2, corrections }, "WebSocket"));
  assert.equal(read(0, 0, 0).Received, "0 B/s");
  for (let now = 100; now < 2000; now += 100) read(now, 1e6, 7);
  assert.deepEqual(read(2000, 1e6 + 4500, 9), {
    Transport: "WebSocket",
    "Round trip": "151 ms",
    Loss: "25.0%",
    Received: "4500 B/s",
    Sent: "2000 B/s",
    Corrections: "2/s, 9 in all",
    "Room's tick": "0.75 ms",
  });
});

test("with no connection, the last one's figures are not shown", () => {
  const rows = Object.fromEntries(new Meters().read(0, stats, undefined));
  assert.deepEqual([rows.Transport, rows["Round trip"], rows.Loss, rows["Room's tick"]], ["None", "–", "–", "–"]);
});
