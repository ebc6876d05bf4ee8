import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, BufferAttribute } from "three";
import type { Triple, Vehicle } from "../../src/core/level";
import { ModelBuilder } from "../../src/render/art/model";
import { drawCart } from "../../src/render/props/cart";
import { fitOf } from "../../src/render/props/catalog";
import { drawRaft } from "../../src/render/props/raft";
import { placeWheels } from "../../src/render/props/wheel";
import { Odometer } from "../../src/render/wheels";
import { assertNear, boxAt, plainCart, vehicleWith } from "./fixtures";

const deck: Triple = [2, 0.4, 3];

function mountsAt(x: number, z: number): Triple[] {
  return [
    [-x, -0.2, -z],
    [x, -0.2, -z],
    [-x, -0.2, z],
    [x, -0.2, z],
  ];
}

function boundsOf(draw: typeof drawCart, size: Triple, changes: Partial<Vehicle>): Box3 {
  const [model, bounds] = [new ModelBuilder(), new Box3()];
  draw(model, fitOf(boxAt(size, [0, 0, 0])), { ...plainCart, ...changes });
  for (const geometry of model.build().values())
    bounds.union(new Box3().setFromBufferAttribute(geometry.getAttribute("position") as BufferAttribute));
  return bounds;
}

test("wheels are at their mounts, and touch neither the deck nor each other", () => {
  const cases = {
    "at the corners": { mounts: mountsAt(0.9, 1.2), x: 1.11, radius: 0.44 },
    "on outriggers": { mounts: mountsAt(3, 2), x: 3, radius: 0.44 },
    "under the deck": { mounts: mountsAt(0.4, 1.2), x: 0.4, radius: 0.2 },
    "close together": { mounts: mountsAt(0.9, 0.25), x: 1.11, radius: 0.24 },
  };
  for (const [name, { mounts, x, radius }] of Object.entries(cases)) {
    const places = placeWheels(deck, { ...plainCart, mounts });
    assert.deepEqual(
      places.map(({ z }) => z),
      mounts.map(([, , z]) => z),
      name,
    );
    places.forEach((place, wheel) => {
      assertNear(place.x, wheel % 2 === 0 ? -x : x);
      assertNear(place.radius, radius);
    });
  }
});

test("the handbrake stops the rear wheels only, and they go on from where they stopped", () => {
  const cart = vehicleWith({});
  const odometer = new Odometer();
  const rolled = [false, true, false].map((locked) => {
    cart.locked = locked;
    cart.wheelSpeed = 4;
    odometer.advance(cart, 0.5);
    return [odometer.front, odometer.rear];
  });
  assert.deepEqual(rolled, [
    [2, 2],
    [4, 2],
    [6, 4],
  ]);
});

test("a trailer's drawbar reaches its hitch, at either end", () => {
  assertNear(boundsOf(drawCart, deck, { drive: "towed", hitch: [0, 0, -4] }).min.z, -4, 0.1);
  assertNear(boundsOf(drawCart, deck, { drive: "towed", hitch: [0, 0, 4] }).max.z, 4, 0.1);
});

test("a raft of any size fills its box", () => {
  for (const size of [deck, [1.2, 0.1, 1.2], [200, 0.6, 200]] as const) {
    const { min, max } = boundsOf(drawRaft, size, { drive: "water" });
    size.forEach((length, axis) => {
      assertNear(min.getComponent(axis), -length / 2, 0.07 + length * 0.01);
      assertNear(max.getComponent(axis), length / 2, 0.08 + length * 0.01);
    });
  }
});
