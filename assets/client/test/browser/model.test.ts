import assert from "node:assert/strict";
import { test } from "node:test";
import { openSeeingProfile } from "./browsers";
import { modelOf, type Block } from "./gltf";
import { patchesOf } from "./pixels";
import { Player } from "./player";
import { Server } from "./server";
import { cartOf } from "./steering";

const magentaPixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";

const wheel = (x: number, z: number): Block => ({
  name: "Wheel",
  at: [x, 0.3, z],
  size: [0.2, 0.6, 0.6],
  paint: [0, 0, 1],
});

const files = {
  "sign paint.png": Buffer.from(magentaPixel, "base64"),
  "yard.gltf": modelOf(
    { name: "Floor", at: [0, -0.5, 0], size: [60, 1, 60], paint: [0.2, 0.2, 0.2] },
    { name: "Sign", at: [0, 1.5, -9], size: [6, 3, 0.5], paint: "sign%20paint.png" },
  ),
  "jeep.gltf": modelOf(
    { name: "Body", at: [0, 0.6, 0], size: [1.4, 0.3, 2.4], paint: [1, 0, 0] },
    ...[wheel(-0.9, -0.9), wheel(0.9, -0.9), wheel(-0.9, 0.9), wheel(0.9, 0.9)],
  ),
  "world.json": JSON.stringify({
    format: 1,
    id: "yard",
    camera: "chase",
    spawn: { position: [2, 0, 0] },
    objects: [
      { id: "yard", model: "yard.gltf", position: [0, 0, 0] },
      {
        id: "jeep",
        model: { file: "jeep.gltf", position: [0, -0.6, 0] },
        box: [1.6, 0.3, 2.4],
        position: [0, 0.6, 0],
        vehicle: {},
      },
    ],
  }),
};

test("models are drawn with their textures, and a vehicle that wears one drives on another", async (t) => {
  const server = await Server.startWith(t, files);
  const ada = await Player.join(await openSeeingProfile(t), server.address, "Ada");

  await ada.until("for both models", ({ picture }) => picture.models.loaded === 2);
  await ada.screenshot("models");
  const parts = await patchesOf(ada.page, { sign: [1, 0, 1], body: [1, 0, 0], wheels: [0, 0, 1] });
  for (const [part, { share }] of Object.entries(parts)) assert.ok(share > 0.002, `the ${part} cannot be seen`);

  await ada.accept("jeep");
  await ada.until("to sit down", ({ self }) => self.seat !== null);
  await ada.hold("KeyW");
  const stopped = await ada.until(
    "to hit the sign",
    (sight) => cartOf(sight).position[2] < -7 && cartOf(sight).speed < 0.1,
  );
  const [, height, z] = cartOf(stopped).position;
  assert.ok(height > 0.3 && z > -8, `the jeep is at ${height}, ${z}`);
  await ada.screenshot("models-driven");
  const [prompt, hints] = await Promise.all(["#prompt", "#hints"].map((id) => ada.page.locator(id).boundingBox()));
  assert.ok(prompt && hints && prompt.y + prompt.height <= hints.y, "the hints cover the prompt");
  assert.deepEqual(ada.errors, []);
});
