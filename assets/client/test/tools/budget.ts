// Measures what the page costs, and fails if that is over its budget: `make page-budget`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { setPriority } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Triple } from "../../src/core/level";
import { blind } from "../browser/blind";
import { openSeeingProfile } from "../browser/browsers";
import { Player } from "../browser/player";
import { Server, tempFolder } from "../browser/server";
import { face } from "../browser/steering";

const wide = { width: 320, height: 180 };
const budget = { drawCalls: 150, scriptMs: 4 };

const stands: Record<string, Triple[]> = {
  "alder-court": [
    [2.2, 0, 9],
    [0, 0, 15],
    [0, 0, -12],
    [13, 0, -17.6],
  ],
  "lantern-house": [
    [0, 0, -4],
    [0, 0, 10],
  ],
  "heather-downs": [
    [0, 4, 78],
    [0, 4, 94],
    [0, 1, 4],
    [88, 9, -72],
  ],
};

async function frames(player: Player<Page>, count: number): Promise<void> {
  const { picture } = await player.sight();
  await player.until("for more frames", (now) => now.picture.frames >= picture.frames + count);
}

/** The most that any of eight directions takes. */
async function drawCallsAround(player: Player<Page>): Promise<{ calls: number; windows: number }> {
  let most = { calls: 0, windows: 0 };
  for (let turn = 0; turn < 8; turn++) {
    await face(player, (turn * Math.PI) / 4);
    await frames(player, 3);
    const { drawCalls, windows } = (await player.sight()).picture;
    if (drawCalls > most.calls) most = { calls: drawCalls, windows };
  }
  return most;
}

/** The CPU time of scripts and the wasm for a tick with one frame in it: in all, and outside three.js's drawing. */
async function scriptMs(player: Player<Page>): Promise<{ all: number; own: number; framesPerSecond: number }> {
  const tools = await player.page.context().newCDPSession(player.page);
  await tools.send("Profiler.enable");
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () =>
    1000 *
    ((await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN);
  await player.hold("KeyW");
  await tools.send("Profiler.start");
  const before = await player.sight();
  const idle = await busyMs();
  await sleep(3000);
  const busy = (await busyMs()) - idle;
  const after = await player.sight();
  const { nodes, samples = [], timeDeltas = [], startTime, endTime } = (await tools.send("Profiler.stop")).profile;
  await player.hold();
  const kinds = new Map<number, "own" | "three" | "none">();
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const classify = (id: number, above: "own" | "three") => {
    const { callFrame: { functionName = "", url = "" } = {}, children = [] } = byId.get(id) ?? {};
    const kind = functionName === "render" && url.includes("/chunk-") ? "three" : above;
    kinds.set(id, ["(idle)", "(program)"].includes(functionName) ? "none" : kind);
    for (const child of children) classify(child, kind);
  };
  classify(nodes[0]?.id ?? 0, "own");
  const spent = { own: 0, three: 0, none: 0 };
  samples.forEach((id, i) => (spent[kinds.get(id) ?? "none"] += (timeDeltas[i] ?? 0) / 1000));
  const [drawn, ticks] = [after.picture.frames - before.picture.frames, (endTime - startTime) * 60e-6];
  // With fewer frames than ticks, each is charged for the ticks between too.
  const each = (ms: number) => Number((ms / Math.min(drawn, ticks)).toFixed(2));
  return {
    all: each(busy),
    own: each((busy * spent.own) / (spent.own + spent.three)),
    framesPerSecond: Math.round((60 * drawn) / ticks),
  };
}

for (const [world, places] of Object.entries(stands)) {
  test(world, async (t) => {
    const server = await Server.start(t, "SQLite");
    const page = await (await blind(await openSeeingProfile(t, wide, "always"))).newPage();
    const player = await Player.open(page, server.address, { quality: "high", room: `${world}:1` });
    const seen = [];
    for (const place of places) {
      await server.carry(await player.sight(), place);
      await frames(player, 120);
      seen.push(await drawCallsAround(player));
    }
    await server.carry(await player.sight(), places[0] ?? [0, 0, 0]);
    await face(player, 0);
    await frames(player, 120);
    const script = await scriptMs(player);
    t.diagnostic(JSON.stringify({ world, seen, script }));
    assert.deepEqual(player.errors, []);
    assert.ok(seen.every(({ calls }) => calls < budget.drawCalls) && script.own < budget.scriptMs);
  });
}

test("256 travelers", async (t) => {
  const region = join(await tempFolder(t), "crowd.json");
  const worlds = Object.keys(stands).map((id) => ({ id, builtin: id, playerCap: 300 }));
  await writeFile(region, JSON.stringify({ format: 1, region: "crowd", worlds }));
  const server = await Server.start(t, "SQLite", ["--config", region]);
  const page = await (await blind(await openSeeingProfile(t, wide, "always"))).newPage();
  const player = await Player.open(page, server.address, { quality: "high", room: "alder-court:1" });
  const flags = ["--count", "255", "--duration", "5m", "--transport", "websocket"];
  const bots = spawn(process.env.WAYFARE_BINARY ?? "", ["bots", page.url(), ...flags], { stdio: "ignore" });
  t.after(() => bots.kill());
  if (bots.pid) setPriority(bots.pid, 19);
  await player.until("for the crowd", async ({ things }) => {
    await sleep(500);
    return things.filter(({ key }) => key.startsWith("traveler:")).length === 256;
  });
  await server.carry(await player.sight(), [0, 0, 16]);
  const [seen, script] = [await drawCallsAround(player), await face(player, 0).then(() => scriptMs(player))];
  t.diagnostic(JSON.stringify({ seen, script }));
  assert.ok(seen.calls < budget.drawCalls);
});

test("50 crossings", async (t) => {
  const server = await Server.start(t, "SQLite");
  const page = await (await blind(await openSeeingProfile(t, wide, "always"))).newPage();
  const player = await Player.open(page, server.address, { quality: "high", room: "alder-court:1" });
  const tools = await page.context().newCDPSession(page);
  const cross = async (key: "KeyW" | "KeyS", world: string) => {
    await player.hold(key);
    await player.until(`to reach ${world}`, ({ room }) => room.includes(world));
    await sleep(250);
  };
  const weigh = async () => {
    await player.hold();
    await sleep(2500);
    await tools.send("HeapProfiler.collectGarbage");
    const { picture, wasmBytes } = await player.sight();
    const { geometries, textures, programs } = picture;
    return {
      heap: (await tools.send("Runtime.getHeapUsage")).usedSize,
      wasmBytes,
      gpu: { geometries, textures, programs },
    };
  };
  await server.carry(await player.sight(), [17, 0, -17.6]);
  await face(player, -Math.PI / 2);
  const weights = [];
  for (const crossings of [30, 50]) {
    for (let trip = 0; trip < crossings / 2; trip++) {
      await cross("KeyW", "heather-downs");
      await cross("KeyS", "alder-court");
    }
    weights.push(await weigh());
  }
  const [before, after] = weights;
  t.diagnostic(JSON.stringify({ before, after }));
  assert.ok(before && after && after.heap < before.heap * 1.05 && after.wasmBytes < before.wasmBytes * 1.05);
  assert.deepEqual([after.gpu, player.errors], [before.gpu, []]);
});
