// Moving by what the page shows rather than by the clock, so that a slow machine only takes longer.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { ThingReport } from "../../src/probe";
import { wrapAngle } from "../../src/render/gait";
import type { Key, Player, Sight } from "./player";

/** A cart that stands this long under throttle has met something. */
const stuckMs = 2500;
const lagMs = 300;
/** A cart goes slowly for the last of its way, so that it can coast to a stop. */
const slowMetres = 7;

export type Spot = readonly [x: number, z: number];

export function distance({ position }: ThingReport, [x, z]: Spot): number {
  return Math.hypot(x - position[0], z - position[2]);
}

export function spotOf({ position: [x, , z] }: ThingReport): Spot {
  return [x, z];
}

/** How far to the left of straight ahead a spot lies, in radians. */
function bearing({ position, yaw }: ThingReport, [x, z]: Spot): number {
  return wrapAngle(Math.atan2(position[0] - x, position[2] - z) - yaw);
}

/** The vehicle that the player sits in. */
export function cartOf({ things, self }: Sight): ThingReport {
  const cart = things.find(({ key }) => key === self.seat?.vehicle);
  assert.ok(cart, `${self.name} is not seated`);
  return cart;
}

/** Walks to within half a metre of a spot, in steps that shorten as it nears. */
export async function walkTo(player: Player, spot: Spot): Promise<void> {
  await player.until(`to walk to ${spot.join(", ")}`, async ({ self }) => {
    if (self.speed > 0.1) return false;
    const [left, angle] = [distance(self, spot), bearing(self, spot)];
    if (left < 0.5) {
      // The server may yet correct the last step.
      await sleep(lagMs);
      return distance((await player.sight()).self, spotOf(self)) < 0.02;
    }
    const key = (share: number, positive: Key, negative: Key) =>
      Math.abs(share) < 0.38 ? [] : [share > 0 ? positive : negative];
    await player.hold(...key(Math.cos(angle), "KeyW", "KeyS"), ...key(Math.sin(angle), "KeyA", "KeyD"));
    await sleep(left * 150);
    await player.hold();
    return false;
  });
}

/** Turns the view to a yaw, and by some pitch, as a drag on the picture would. */
export async function face(player: Player<Page>, yaw: number, pitch = 0): Promise<void> {
  const pixels = [wrapAngle((await player.sight()).self.yaw - yaw), -pitch].map((angle) => angle / 0.0026);
  await player.page.evaluate(([clientX, clientY]) => {
    for (const [type, at] of Object.entries({ pointerdown: {}, pointermove: { clientX, clientY }, pointerup: {} })) {
      document
        .getElementById("world")
        ?.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerType: "mouse", ...at }));
    }
  }, pixels);
}

/** Drives until the cart is within `near` of a spot, and lets it roll. */
export async function driveTo(driver: Player, spot: Spot, near: number): Promise<void> {
  let movedAt = Date.now();
  await driver.until(`to drive to ${spot.join(", ")}`, async (sight) => {
    const cart = cartOf(sight);
    if (distance(cart, spot) < near) return true;
    if (cart.speed > 0.2) movedAt = Date.now();
    if (Date.now() - movedAt > stuckMs) {
      await driver.hold("KeyS", bearing(cart, spot) > 0 ? "KeyD" : "KeyA");
      await driver.until("to back away", (now) => distance(cartOf(now), spotOf(cart)) > 1.5);
      movedAt = Date.now();
    }
    const [left, angle] = [distance(cart, spot), bearing(cart, spot)];
    const pace = left > near + slowMetres && Math.abs(angle) < 0.3 ? 4 : 2;
    const steering: Key[] = Math.abs(angle) < 0.15 ? [] : [angle > 0 ? "KeyA" : "KeyD"];
    await driver.hold(...(cart.speed < pace ? (["KeyW"] as const) : []), ...steering);
    return false;
  });
  await driver.hold();
}

/**
 * Drives to within `near` of a spot and stops. The page itself brakes, since a busy test would be late, and
 * keeps the cart slow enough to stop by itself if the page stalls too.
 */
export async function parkAt(driver: Player, spot: Spot, near: number): Promise<Sight> {
  await driver.page.evaluate(`globalThis.brake = setInterval(() => {
    const { self, things } = wayfare.state();
    const { position: [x, , z] = [], speed } = things.find(({ key }) => key === self?.seat?.vehicle) ?? {};
    const left = Math.hypot(x - (${spot[0]}), z - (${spot[1]})) - ${near};
    const braking = left < 0 || (left < ${slowMetres} && speed > 2.5);
    if (left < 0) dispatchEvent(new KeyboardEvent("keyup", { code: "KeyW" }));
    dispatchEvent(new KeyboardEvent(braking ? "keydown" : "keyup", { code: "ShiftLeft" }));
  }, 50)`);
  await driveTo(driver, spot, near);
  await driver.hold("ShiftLeft");
  const parked = await untilParked(driver);
  await driver.page.evaluate("clearInterval(brake)");
  await driver.hold();
  return parked;
}

export function untilParked(rider: Player): Promise<Sight> {
  return rider.until("for the cart to stop", (sight) => cartOf(sight).speed < 0.02);
}

/** Walks to a spot by the cart, and takes the seat that the prompt offers. */
export async function board(player: Player, spot: Spot, prompt: string): Promise<void> {
  await walkTo(player, spot);
  await player.accept(prompt);
  await player.until("to sit down", ({ self }) => self.seat !== null);
}
