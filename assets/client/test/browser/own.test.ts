import assert from "node:assert/strict";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { test, type TestContext } from "node:test";
import { openSeeingProfile } from "./browsers";
import { patchOf } from "./pixels";
import { Player } from "./player";
import { buildGame, Server, tempFolder } from "./server";

/** Makes the game in testdata a module of its own, outside the checkout. */
async function writeModule(t: TestContext): Promise<string> {
  const [root, folder] = [resolve(import.meta.dirname, "../../../.."), await tempFolder(t)];
  await cp(join(import.meta.dirname, "testdata"), folder, { recursive: true });
  await cp(join(root, "go.sum"), join(folder, "go.sum"));
  const own = `module example.test/own\nrequire $1 v0.0.0\nreplace $1 => ${JSON.stringify(root)}`;
  await writeFile(join(folder, "go.mod"), (await readFile(join(root, "go.mod"), "utf8")).replace(/^module (.+)/, own));
  return folder;
}

test("a game's own wasm and module run in the page, beside what its server shows", async (t) => {
  const binary = await buildGame(t, await writeModule(t));
  const [server, profile] = [await Server.start(t, "SQLite", [], binary), await openSeeingProfile(t)];
  const ada = await Player.join(profile, server.address, "");
  const { page } = ada;
  await ada.reads("traveler-name", "Ada");
  await ada.reads("labels", "<b>Ring</b> the bell");
  await ada.reads("readout", "court:1 echo 321");
  await ada.reads("faults", /onRoom: .*chat.*4/);
  await ada.reads("hints", "SpacePump");
  await ada.screenshot("own-fault");
  await page.click("#faults-close");
  assert.equal(await page.evaluate("getComputedStyle(document.getElementById('readout')).position"), "absolute");
  assert.ok((await patchOf(page, [1, 0, 1])).share > 0.002, "the module's hoop is not drawn");

  await page.click("#buttons button[data-id=ring]");
  await ada.reads("notices", "It rings.");
  await page.keyboard.press("Space");
  await page.keyboard.down("KeyZ");
  await ada.reads("readout", "presses 1 lean -1 rings 1");
  await page.keyboard.up("KeyZ");

  await page.mouse.click(320, 300);
  await page.waitForFunction("document.pointerLockElement !== null");
  await page.keyboard.press("Digit1");
  await ada.until("for both rings", ({ effects, sounds }) => effects.played === 2 && sounds.chime === 2);
  await ada.screenshot("own");
  await ada.until("for the effects to end", ({ effects }) => effects.showing === 0);

  await page.reload();
  await ada.reads("buttons", "1Ring it");
  await ada.reads("readout", "presses 1 lean 0 rings 2");
  assert.deepEqual(
    ada.errors.filter((error) => !error.startsWith("onRoom")),
    [],
  );
});
