import { Euler, Matrix4, Vector3 } from "three";
import type { Thing } from "../core/frame";
import type { Vehicle, WorldObject } from "../core/level";
import { shadeUnder } from "./art/shade";
import { Batch, type Layer } from "./batch";
import { drawCart, drawWheel, wheelOffset, wheelRadius } from "./props/cart";
import { drawObject, fitOf } from "./props/catalog";
import { lanternHeight } from "./props/lights";
import type { Travelers } from "./travelers";

const [body, part] = [new Matrix4(), new Matrix4()];
const [moved, ahead] = [new Vector3(), new Vector3()];
const angles = new Euler(0, 0, 0, "YXZ");

/** Equal for objects that are drawn alike. It lists values, because Go writes an object's keys in any order. */
export function appearanceOf({ box, look, vehicle, slot }: WorldObject): string {
  return JSON.stringify([box, look.material, look.color, look.prop, vehicle?.seats, slot]);
}

/** Draws carts, cargo, items and lifts. Those that look alike share their draw calls. */
export class MovingObjects {
  /** By appearance. A batch is freed as soon as nothing in the room looks like it. */
  private readonly batches = new Map<string, Batch>();
  private readonly appearances = new WeakMap<WorldObject, string>();
  private readonly rolling = new WeakMap<Thing, { from: Vector3; angle: number }>();
  private readonly wheels: Batch;
  private readonly shades: Batch;

  constructor(private readonly layer: Layer) {
    this.wheels = Batch.drawn(layer, drawWheel);
    this.shades = Batch.drawn(layer, (model) => shadeUnder(model, 0.8, 0.8, 0, 0.28));
  }

  draw(things: readonly Thing[], travelers: Travelers): void {
    for (const thing of things) {
      const { object } = thing.about;
      if (!object) continue;
      if (thing.holder) {
        const hand = travelers.handOf(thing.holder);
        body
          .makeRotationY(thing.holder.gaze.yaw)
          .setPosition(hand.x, hand.y - (object.box[1] || lanternHeight) / 2, hand.z);
      } else {
        body.makeRotationFromQuaternion(thing.rotation).setPosition(thing.position);
      }
      this.batchFor(object).add(body);
      if (object.vehicle) this.drawWheels(thing, object, object.vehicle);
    }
    this.wheels.finish();
    this.shades.finish();
    for (const [appearance, batch] of this.batches) {
      if (batch.finish() > 0) continue;
      batch.dispose();
      this.batches.delete(appearance);
    }
  }

  private batchFor(object: WorldObject): Batch {
    const { vehicle } = object;
    const appearance = this.appearances.get(object) ?? appearanceOf(object);
    this.appearances.set(object, appearance);
    let batch = this.batches.get(appearance);
    if (!batch) {
      batch = Batch.drawn(this.layer, (model) =>
        vehicle ? drawCart(model, fitOf(object), vehicle) : drawObject(model, object),
      );
      this.batches.set(appearance, batch);
    }
    return batch;
  }

  /** Draws the wheels of the cart that `body` places. */
  private drawWheels(cart: Thing, { box: [width, , length] }: WorldObject, { mounts, probeRadius }: Vehicle): void {
    const spin = this.roll(cart);
    let ground = 0;
    mounts.forEach(([x, y, z], wheel) => {
      const tread = y - (cart.drops[wheel] ?? 0) - probeRadius;
      part.makeRotationFromEuler(angles.set(spin, z < 0 ? cart.steer : 0, 0));
      this.wheels.add(
        part.setPosition(Math.sign(x) * (width / 2 + wheelOffset), tread + wheelRadius, z).premultiply(body),
      );
      ground += tread / mounts.length;
    });
    if (!this.layer.castShadows)
      this.shades.add(part.makeScale(width, 1, length).setPosition(0, ground, 0).premultiply(body));
  }

  /** Turns a cart's wheels by the ground that it has covered, and returns their angle. */
  private roll(cart: Thing): number {
    const state = this.rolling.get(cart) ?? { from: cart.position.clone(), angle: 0 };
    this.rolling.set(cart, state);
    state.angle -=
      moved.subVectors(cart.position, state.from).dot(ahead.set(0, 0, -1).applyQuaternion(cart.rotation)) / wheelRadius;
    state.from.copy(cart.position);
    return state.angle;
  }
}
