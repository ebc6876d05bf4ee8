import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import type { Document } from "../../src/editor/api";
import { listAt, numberAt, tripleAt, valueAt, type Json } from "../../src/editor/json";
import { openProfile } from "./browsers";
import { glbOf, modelOf } from "./gltf";
import { Player } from "./player";
import { Server, tempFolder } from "./server";
import { board, cartOf } from "./steering";
import { loseRevisions } from "./tampering";

const size = { width: 1120, height: 700 };

test("an author makes a world, and changes it under two riders", async (t) => {
  const folder = await tempFolder(t);
  const file = join(folder, "meadow.json");
  const [server, desk, sofa] = await Promise.all([
    Server.start(t, "SQLite", ["edit", file, "--drafts", join(folder, "drafts")]),
    openProfile(t, size),
    openProfile(t, { width: 400, height: 260 }),
  ]);
  const author = await Player.edit(await desk.newPage(), server.editorAddress);
  const { page } = author;
  const headers = { Authorization: `Bearer ${server.editorAddress.split("=")[1] ?? ""}` };
  const draft = async () =>
    (await (await fetch(`${server.address}/edit/api/document`, { headers })).json()) as Document;
  const drafted = async (goal: string, holds: (world: Json) => unknown) => {
    await author.until(goal, async () => Boolean(holds((await draft()).world)));
    return draft();
  };
  const press = (name: string) =>
    page.locator("#editor").getByRole("button", { name, exact: true }).first().dispatchEvent("click");
  const field = (name: string) => page.locator(`[name="${name}"]`);
  const type = async (name: string, text: string) => {
    await field(name).fill(text);
    await page.keyboard.press("Enter");
  };

  await t.test("from a template, with a tuned cart, a doorway, a road and a model", async () => {
    assert.doesNotMatch(page.url(), /wfe_/);
    await press("blank");
    await author.reads("standing", "unsaved, not applied");
    await author.drawn();
    await page.mouse.click(size.width / 2, size.height / 2);
    await field("objects[0].vehicle.speed").waitFor();
    await type("objects[0].vehicle.speed", "50");
    await page.locator(".field", { hasText: /speed0.5 to 40.*50 is out of range/ }).waitFor();
    await field("objects[0].vehicle.speed").scrollIntoViewIfNeeded();
    await author.screenshot("editor-cart");
    await type("objects[0].vehicle.speed", "5/2");
    await drafted("for the speed", (world) => numberAt(world, ["objects", 0, "vehicle", "speed"]) === 2.5);

    await page.getByLabel("Add", { exact: true }).selectOption("doorway");
    await type("doorways[0].position[0]", "6");
    await drafted("for the doorway to move", (world) => numberAt(world, ["doorways", 0, "position", 0]) === 6);
    await type("doorways[0].position[2]", "-4");

    await press("Terrain");
    await press("Road");
    for (const [x, y] of [
      [330, 560],
      [420, 260],
      [520, 130],
    ] as const)
      await page.mouse.click(x, y);
    await press("Finish the road");
    await drafted("for the road", (world) => listAt(world, ["terrain", "roads", 0, "points"]).length === 3);

    await page.mouse.move(600, 500);
    await page.mouse.down();
    await page.mouse.move(480, 530);
    await page.mouse.up();
    await author.drawn();
    const statue = glbOf(modelOf({ name: "statue", at: [7, 20, 7], size: [1, 2, 1], paint: [0.8, 0.2, 0.1] }));
    await page
      .locator("#model-file")
      .setInputFiles({ name: "red statue.glb", mimeType: "model/gltf-binary", buffer: statue });
    const { world } = await drafted("for the model", (world) => valueAt(world, ["objects", 1]));
    assert.equal(tripleAt(world, ["objects", 1, "position"])[1], -19, "its feet are on the ground");
    await author.until("to see the model", ({ picture }) => picture.models.loaded === 1);
    await press("doorway");
    await press("Fly there");
    await page.waitForTimeout(400);
    await author.screenshot("editor-doorway");
  });

  await t.test("a gizmo moves by steps, and history outlasts a reload", async () => {
    const before = await draft();
    await page.getByLabel("Add", { exact: true }).selectOption("block");
    const { world } = await drafted("for the block", (world) => valueAt(world, ["objects", 2]));
    await field("objects[2].id").waitFor();
    await press("Fly there");
    await page.waitForTimeout(400);
    await author.drawn();
    // The arrow along x.
    await page.mouse.move(size.width / 2 + 50, size.height / 2);
    await page.mouse.down();
    await page.mouse.move(size.width / 2 + 150, size.height / 2, { steps: 2 });
    await page.mouse.up();
    const [x, y, z] = tripleAt(world, ["objects", 2, "position"]);
    const moved = await drafted("for the block to move", (now) => numberAt(now, ["objects", 2, "position", 0]) > x);
    const [x2, y2, z2] = tripleAt(moved.world, ["objects", 2, "position"]);
    assert.deepEqual([Math.abs(x2 % 0.25), y2, z2], [0, y, z]);

    await page.reload();
    await author.until("to be in god mode again", ({ self }) => self.flying);
    await author.reads("standing", "unsaved");
    for (const [key, want] of [
      ["z", undefined],
      ["z", before],
      ["y", undefined],
      ["y", moved],
      ["z", undefined],
      ["z", before],
    ] as const) {
      const { revision } = await draft();
      await page.keyboard.press(`Control+${key}`);
      await author.until("for the step", async () => (await draft()).revision > revision);
      if (want) assert.deepEqual((await draft()).texts, want.texts);
    }
  });

  await t.test("typing and scrolling in a panel reach neither the world nor the camera", async () => {
    await press("cart");
    const before = await author.sight();
    await field("objects[0].label").click();
    await page.keyboard.type("wasd e`", { delay: 40 });
    await page.mouse.wheel(0, 300);
    await page.keyboard.press("Escape");
    await page.waitForTimeout(300);
    assert.deepEqual((await author.sight()).self, before.self);
  });

  await t.test(
    "both riders have an Apply without stopping, though one loses the news and its first download",
    async () => {
      await press("Save");
      await author.reads("standing", " saved, applied");
      const rider = await Player.join(sofa, server.address, "Ada");
      const deaf = await (await sofa.browser()?.newContext({ viewport: { width: 160, height: 120 } }))?.newPage();
      assert.ok(deaf);
      await deaf.addInitScript(`globalThis.requestAnimationFrame = () => 0; ${loseRevisions}`);
      // The page that draws nothing drives: one that stalls to draw the edit sends no throttle meanwhile.
      const driver = await Player.visit(deaf, server.address, { name: "Bo", transport: "websocket" });
      await driver.enter();
      await board(driver, [1.4, 0], "Drive");
      await board(rider, [-1.4, 0.5], "Ride");
      await driver.hold("KeyW", "KeyA");
      const { release } = await rider.until("to drive at the old speed", (sight) => cartOf(sight).speed > 2.2);

      let refused = 0;
      await deaf.route("**/releases/*", (route) =>
        refused++ === 0 ? route.abort("connectionreset") : route.continue(),
      );
      await type("objects[0].vehicle.speed", "5");
      await type("objects[0].color", "#d06050");
      await press("Apply");
      let slowest = Infinity;
      for (const player of [rider, driver]) {
        const sight = await player.until("to have the edit", (sight) => {
          slowest = Math.min(slowest, cartOf(sight).speed);
          return sight.release !== release && cartOf(sight).speed > 4;
        });
        assert.deepEqual([sight.connections, sight.release], [1, (await rider.sight()).release]);
      }
      assert.ok(slowest > 2, `the cart slowed to ${slowest} m/s`);
      assert.deepEqual([await deaf.evaluate("revisionsLost"), refused], [1, 2]);
      await rider.screenshot("editor-rider");
      await driver.hold();
      assert.deepEqual([...driver.errors, ...rider.errors], []);
    },
  );

  await t.test("the room is inspected, and a broken save leaves it alone", async () => {
    await press("Inspect");
    await press("Show colliders");
    await author.reads("legend", /static 1.*dynamic 1.*traveler 2/);
    await press("Compare with the file");
    await author.reads("drift", "cart · definition");
    await type("identify", "CAR");
    await press("Capture");
    await page.getByAltText("The collider of cart").waitFor();
    await press("Fly there");
    await page.waitForTimeout(400);
    await author.screenshot("editor-inspect");

    const { release } = await author.sight();
    await writeFile(file, (await readFile(file, "utf8")).replace('"speed": 2.5', '"sped": 2.5'));
    await author.reads("editor-troubles", /one Undo away.*meadow.json:\d+ .*did you mean "speed"/);
    await press("Play");
    await author.until("to stand in the world as it was", (sight) => !sight.self.flying && sight.release === release);
  });
  assert.deepEqual(author.errors, []);
});

test("an author paints and scripts a built-in world, and walks out through its doorway", async (t) => {
  const folder = await tempFolder(t);
  const flags = ["edit", join(folder, "downs.json"), "--template", "heather-downs", "--drafts", join(folder, "drafts")];
  const [server, desk] = await Promise.all([Server.start(t, "SQLite", flags), openProfile(t, size)]);
  const author = await Player.edit(await desk.newPage(), server.editorAddress);
  const { page } = author;
  const press = (name: string) =>
    page.locator("#editor").getByRole("button", { name, exact: true }).first().dispatchEvent("click");
  await author.until("for the ground", ({ picture }) => picture.land.plots > 0);

  await press("Terrain");
  await press("Brush");
  await page.mouse.move(480, 300);
  await page.mouse.down();
  await page.mouse.move(600, 260, { steps: 4 });
  await page.mouse.up();
  await page.locator('[title="Ctrl+Z: Brush: raise"]').waitFor();

  await press("Script");
  await press("Add a script");
  await page.locator("textarea").fill('function on.tick() error("too soon") end');
  await page.keyboard.press("Control+Enter");
  await author.reads("notes", /lua:1: too soon/);
  await author.screenshot("editor-script");

  await press("Play");
  await author.until("to land", ({ self }) => !self.flying);
  await author.hold("KeyS");
  await author.until("to reach the next room", ({ room }) => room.endsWith(":2"));
  assert.deepEqual(author.errors, []);
});
