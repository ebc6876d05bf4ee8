import { Matrix4 } from "three";
import type { Thing } from "../core/frame";
import type { WorldObject } from "../core/level";
import { Batch, type Layer } from "./batch";
import { drawCart } from "./props/cart";
import { drawObject, fitOf } from "./props/catalog";
import { lanternHeight } from "./props/lights";
import { drawRaft } from "./props/raft";
import type { Travelers } from "./travelers";
import { Wheels } from "./wheels";

const body = new Matrix4();

/** Equal for objects that are drawn alike. It lists values, because Go writes an object's keys in any order. */
export function appearanceOf({ box, parts, look, vehicle, slot }: WorldObject): string {
  const shape = parts?.map(({ form, size, points, position, rotation }) => [form, size, points, position, rotation]);
  const chassis = vehicle && [vehicle.drive, vehicle.seats, vehicle.mounts, vehicle.hitch];
  return JSON.stringify([box, shape, look.material, look.color, look.prop, chassis, slot]);
}

/** Draws vehicles, cargo, items and lifts. Those that look alike share their draw calls. */
export class MovingObjects {
  /** By appearance. A batch is freed as soon as nothing in the room looks like it. */
  private readonly batches = new Map<string, Batch>();
  private readonly appearances = new WeakMap<WorldObject, string>();
  private readonly wheels: Wheels;

  constructor(private readonly layer: Layer) {
    this.wheels = new Wheels(layer);
  }

  draw(things: readonly Thing[], travelers: Travelers, seconds: number): void {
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
      if (object.vehicle?.mounts.length) this.wheels.add(thing, body, object.box, object.vehicle, seconds);
    }
    this.wheels.finish();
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
      const drawVehicle = vehicle?.drive === "water" ? drawRaft : drawCart;
      batch = Batch.drawn(this.layer, (model) =>
        vehicle ? drawVehicle(model, fitOf(object), vehicle) : drawObject(model, object),
      );
      this.batches.set(appearance, batch);
    }
    return batch;
  }
}
