import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import type { Mixer } from "../../src/sound/mixer";
import { openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";

test("two friends in the built-in court", async (t) => {
  const [server, profile] = await Promise.all([Server.start(t, "SQLite"), openProfile(t)]);
  const page = await profile.newPage();
  const { keyboard } = page;
  const tools = await profile.newCDPSession(page);
  let downloaded = 0;
  tools.on("Network.loadingFinished", ({ encodedDataLength }) => (downloaded += encodedDataLength));
  await tools.send("Network.enable");
  const ada = await Player.open(page, server.address, { name: "Ada" });

  await t.test("a first visit takes under 1.5 MB", (t) => {
    t.diagnostic(`${downloaded} bytes`);
    assert.ok(
      downloaded > 1e6 && downloaded < 1.5e6,
      `it took ${downloaded} bytes; was the client bundled with --quick?`,
    );
  });

  const bo = await Player.join(profile, page.url(), "Bo");
  const say = async (text: string) => {
    await bo.page.keyboard.press("Enter");
    await bo.page.keyboard.type(`${text}\n`);
    await bo.reads("chat-log", text);
  };
  const press = (row: string, name: string) =>
    page.locator("#menu-rows li", { hasText: row }).getByRole("button", { name, exact: true }).first().press("Enter");

  await t.test("chat is text, holds no key down, and can be muted", async () => {
    await bo.hold("KeyS");
    await bo.until("to walk", ({ self }) => self.speed > 1);
    await say("<b>wasd</b>");
    await bo.until("to stand, though the key is still down", ({ self }) => self.speed === 0);
    await bo.hold();
    await ada.reads("chat-log", "Bo <b>wasd</b>");
    await keyboard.press("KeyM");
    await keyboard.press("Digit7");
    await ada.reads("menu-rows", /2 in this roomAdaYou · On footBoOn foot/);
    await press("Bo", "Mute");
    await say("Anyone?");
    await sleep(200);
    assert.equal(await page.locator("#chat-log p").count(), 0);
    await press("Bo", "Mute");
    await say("Hello again");
    await page.locator("#chat-log p", { hasText: "Hello again" }).waitFor({ state: "attached" });
    await bo.page.close();
  });

  await t.test("settings are made by keyboard, and outlast a reload", async () => {
    await keyboard.press("Digit8");
    await press("Volume", "Less");
    await press("Forward", "W");
    await keyboard.press("KeyE");
    await ada.reads("menu-notice", "Forward: E.");
    await page.reload();
    await ada.reads("hints", "EASDWalk");
    await ada.hold("KeyE");
    await ada.until(
      "to walk by the new key, and be heard",
      ({ self, sounds }) => self.speed > 3 && sounds.step !== undefined,
    );
    await ada.hold();
    await keyboard.press("KeyM");
    await keyboard.press("Digit8");
    await ada.reads("menu-rows", /Volume60%.*Use, board or stand upW/);
    await keyboard.press("Escape");
  });

  await t.test("lost graphics come back", async () => {
    await page.evaluate(`globalThis.loser = document.getElementById("world").getContext("webgl2").getExtension("WEBGL_lose_context");
      loser.loseContext()`);
    await ada.reads("status", "The graphics were lost");
    const { picture, connections } = await ada.sight();
    await page.evaluate("loser.restoreContext()");
    const after = await ada.until(
      "to draw again",
      (now) => now.picture.frames > picture.frames && now.picture.drawCalls > 20,
    );
    assert.deepEqual([after.connections, ada.errors], [connections, []]);
  });

  await t.test("sounds layer, and one that restarts replaces its copy without a click", async () => {
    const entryPoints = [`${import.meta.dirname}/../../src/sound/mixer.ts`];
    const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "sound" });
    await page.evaluate(`${outputFiles[0]?.text ?? ""}; void (globalThis.sound = sound)`);
    const heard = (second: "none" | "layer" | "restart" | "stop") =>
      page.evaluate(async (second) => {
        const context = new OfflineAudioContext(1, 44_100, 44_100);
        const mixer = new (globalThis as unknown as { sound: { Mixer: typeof Mixer } }).sound.Mixer();
        mixer.open(context);
        const first = mixer.play("bell", { volume: 0.5 });
        void context.suspend(0.3).then(() => {
          if (second === "stop") first.stop();
          else if (second !== "none") mixer.play("bell", { volume: 0, restart: second === "restart" });
          return context.resume();
        });
        const samples = (await context.startRendering()).getChannelData(0);
        const steps = samples.slice(1).map((sample, i) => Math.abs(sample - (samples[i] ?? 0)));
        return { late: Math.max(...samples.slice(22_050)), step: Math.max(...steps.slice(13_000, 22_050)) };
      }, second);
    const alone = await heard("none");
    assert.ok(alone.late > 0.01);
    assert.deepEqual(await heard("layer"), alone);
    for (const ended of [await heard("restart"), await heard("stop")]) {
      assert.ok(ended.late < 1e-4 && ended.step <= alone.step * 1.05, JSON.stringify({ alone, ended }));
    }
  });
});
