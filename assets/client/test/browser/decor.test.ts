import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { openSeeingProfile } from "./browsers";
import { skinnedModel } from "./gltf";
import { patchesOf } from "./pixels";
import { Player } from "./player";
import { Server } from "./server";

/** A PNG of one row, whose pixels are red, green, blue and alpha. */
function pngOf(...pixels: number[][]): Buffer {
  const number = (value: number) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (name: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([number(pixels.length), number(1), Buffer.of(8, 6, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.of(0, ...pixels.flat()))),
    chunk("IEND", Buffer.of()),
  ]);
}

const four = (pixel: number[]) => Array<number[]>(4).fill(pixel);

const files = {
  "stripes.png": pngOf(...four([255, 0, 255, 255]), ...four([0, 0, 0, 255])),
  "flag.png": pngOf(...four([255, 0, 0, 255]), ...four([255, 0, 0, 0])),
  "dancer.gltf": skinnedModel([0, 0, 1]),
  "world.json": JSON.stringify({
    format: 1,
    id: "gallery",
    camera: "first-person",
    objects: [
      { id: "floor", box: [60, 1, 60], position: [0, -0.5, 0], color: "#404040" },
      { id: "wall", box: [4, 2, 0.2], position: [-5, 1, -8], texture: { file: "stripes.png", size: 1 } },
      // It is edge on, unless it turns.
      { id: "flag", box: [2, 2, 0.01], position: [0, 1, -8], rotation: [0, 1.5708, 0], sprite: "flag.png" },
      { id: "sign", box: [4, 1, 0.1], position: [0, 3.5, -8], material: "cedar", sign: "<b>Gallery</b>" },
      { id: "roof", box: [3, 0.2, 3], position: [5, 3, -8], roof: true },
      { id: "niche", box: [2.6, 2.8, 0.2], position: [5, 1.4, -9], material: "plaster" },
      { id: "lamp", sphere: 0.05, position: [5, 1.2, -8.2], light: { color: "#00ff00", range: 4, strength: 1 } },
      { id: "dancer", model: "dancer.gltf", position: [2, 0.5, -8] },
    ],
  }),
};

test("a world's textures, sprites, signs, lights and clips are drawn", async (t) => {
  const server = await Server.startWith(t, files);
  const ada = await Player.join(await openSeeingProfile(t), server.address, "Ada");
  await ada.until("for the model", ({ picture }) => picture.models.loaded === 1);
  await ada.screenshot("decor");
  const patches = await patchesOf(ada.page, { stripes: [1, 0, 1], flag: [1, 0, 0], lit: [0, 1, 0], dancer: [0, 0, 1] });
  const [{ stripes, flag, lit, dancer }, seen] = [patches, JSON.stringify(patches)];
  assert.ok(stripes.share > 0.01 && stripes.share < 0.04 && stripes.right - stripes.left > 0.2, seen);
  assert.ok(flag.share > 0.008 && flag.right < 0.51, seen);
  assert.ok(lit.share > 0.01 && lit.left > 0.7, seen);
  // At rest it is right of the middle, and its clip holds it to the left.
  assert.ok(dancer.share > 0.003 && dancer.right < 0.45, seen);
  assert.deepEqual(ada.errors, []);
});
