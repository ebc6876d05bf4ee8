import assert from "node:assert/strict";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { test, type TestContext } from "node:test";
import { openSeeingProfile } from "./browsers";
import { skinnedModel } from "./gltf";
import { patchesOf, patchOf, type Patch } from "./pixels";
import { Player } from "./player";
import { buildGame, Server, tempFolder } from "./server";

const files = {
  "dancer.gltf": skinnedModel([0, 0, 1]),
  "world.json": JSON.stringify({
    format: 1,
    id: "court",
    camera: "chase",
    objects: [
      { id: "floor", box: [60, 1, 60], position: [0, -0.5, 0], color: "#404040" },
      {
        id: "dancer",
        model: { file: "dancer.gltf", clip: "none" },
        box: [1, 1, 1],
        position: [1.6, 1, -5],
        kinematic: true,
      },
    ],
  }),
};

const widthOf = ({ left, right }: Patch) => right - left;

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
  const [server, profile] = [await Server.startWith(t, files, binary), await openSeeingProfile(t)];
  const ada = await Player.join(profile, server.address, "");
  const { page } = ada;
  await ada.reads("traveler-name", "Ada");
  await ada.reads("labels", "<b>Ring</b> the bell");
  await ada.reads("readout", "court:1 echo 321");
  await ada.reads("faults", /onRoom: .*chat.*4/);
  await ada.reads("hints", "SpacePump");
  await ada.until(
    "for the model, and the loop that waited for a press",
    ({ picture, sounds }) => picture.models.loaded === 1 && sounds.bell === 1,
  );
  await ada.screenshot("own-fault");
  await page.click("#faults-close");
  assert.equal(await page.evaluate("getComputedStyle(document.getElementById('readout')).position"), "absolute");
  const { hoop, dancer } = await patchesOf(page, { hoop: [1, 0, 1], dancer: [0, 0, 1] });
  assert.ok(hoop.share > 0.002, "the module's hoop is not drawn");
  assert.ok(dancer.share > 0.002 && dancer.left > 0.5, `at rest the dancer is ${JSON.stringify(dancer)}`);

  await page.click("#buttons button[data-id=ring]");
  await ada.reads("notices", "It rings.");
  await page.keyboard.press("Space");
  await page.keyboard.down("KeyZ");
  await ada.reads("readout", "presses 1 lean -1 rings 1");
  await page.keyboard.up("KeyZ");
  await ada.drawn();
  // The dancer is a cube, and so wider from a corner.
  const turned = await patchOf(page, [0, 0, 1]);
  assert.ok(widthOf(turned) > 1.1 * widthOf(dancer), `its gaze turned it from ${JSON.stringify([dancer, turned])}`);

  await page.keyboard.down("KeyX");
  await ada.reads("readout", "lean 1");
  await page.keyboard.up("KeyX");
  await ada.drawn();
  const aside = await patchOf(page, [0, 0, 1]);
  assert.ok(aside.share > 0.002 && aside.right < 0.5, `its clip took it to ${JSON.stringify(aside)}`);
  assert.equal((await ada.sight()).sounds.coin, 1);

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
