import assert from "node:assert/strict";
import { test } from "node:test";
import { hints, promptText, roleOf, seatText } from "../../src/hud/words";
import { traveler, vehicleWith } from "./fixtures";

test("the HUD says where a traveler is, and offers the handbrake only to a cart's driver", () => {
  const [cart, raft] = [vehicleWith({}), vehicleWith({ drive: "water" })];
  const states = [{}, { swimming: true }, { vehicle: cart }, { vehicle: raft }, { vehicle: cart, seat: 1 }];
  const shown = states.map((state) => {
    const self = Object.assign(traveler(), state);
    return [roleOf(self), seatText(self), hints[roleOf(self)].some(([control]) => control === "handbrake")];
  });
  assert.deepEqual(shown, [
    ["walking", "On foot", false],
    ["swimming", "Swimming", false],
    ["driving", "Driving the vehicle", true],
    ["rafting", "Driving the vehicle", false],
    ["riding", "Riding in the vehicle, seat 2", false],
  ]);
});

test("prompts name what they act on", () => {
  assert.equal(promptText({ action: "right", label: "red cart" }, "walking"), "Set the red cart upright");
  assert.equal(promptText({ action: "travel", label: "" }, "driving"), "Travel with the cart and passengers");
  assert.equal(promptText({ action: "travel", label: "" }, "rafting"), "Travel with the raft and passengers");
});
