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
  /** By appearance. A batch is freed as soon as nothing in any room in view looks like it. */
  private readonly batches = new Map<string, Batch>();
  private readonly wanted = new Set<string>();
  private readonly appearances = new WeakMap<WorldObject, string>();
  private readonly wheels: Wheels;

  constructor(private readonly layer: Layer) {
    this.wheels = new Wheels(layer);
  }

  /** Rolls the wheels among `things`, and keeps their models. It is called once a frame for each room. */
  advance(things: readonly Thing[], seconds: number): void {
    for (const thing of things) {
      const { object } = thing.about;
      if (object) this.wanted.add(this.appearanceOf(object));
      if (object?.vehicle) this.wheels.odometerOf(thing).advance(thing, seconds);
    }
  }

  /** Frees the models that nothing has wanted since the last call. */
  sweep(): void {
    for (const [appearance, batch] of this.batches) {
      if (this.wanted.has(appearance)) continue;
      batch.dispose();
      this.batches.delete(appearance);
    }
    this.wanted.clear();
  }

  /** Adds an object to the next picture, after whoever holds it. */
  add(thing: Thing, object: WorldObject, travelers: Travelers): void {
    if (thing.holder) {
      const hand = travelers.handOf(thing.holder);
      body
        .makeRotationY(thing.holder.gaze.yaw)
        .setPosition(hand.x, hand.y - (object.box[1] || lanternHeight) / 2, hand.z);
    } else {
      body.makeRotationFromQuaternion(thing.rotation).setPosition(thing.position);
    }
    this.batchFor(object).add(body);
    if (object.vehicle?.mounts.length) this.wheels.add(thing, body, object.box, object.vehicle);
  }

  /** Shows the objects added since the last call. */
  finish(): void {
    this.wheels.finish();
    for (const batch of this.batches.values()) batch.finish();
  }

  private appearanceOf(object: WorldObject): string {
    let appearance = this.appearances.get(object);
    if (!appearance) this.appearances.set(object, (appearance = appearanceOf(object)));
    return appearance;
  }

  private batchFor(object: WorldObject): Batch {
    const { vehicle } = object;
    const appearance = this.appearanceOf(object);
    let batch = this.batches.get(appearance);
    if (!batch) {
      const drawVehicle = vehicle?.drive === "water" ? drawRaft : drawCart;
      batch = Batch.drawn(this.layer, (model) =>
        vehicle ? drawVehicle(model, fitOf(object), vehicle, object.look.prop) : drawObject(model, object),
      );
      this.batches.set(appearance, batch);
    }
    return batch;
  }
}
