import { Matrix4 } from "three";
import type { Thing } from "../core/frame";
import type { WorldObject } from "../core/level";
import type { PlacedModel } from "../core/model";
import { Batch, type Layer } from "./batch";
import { Outfit, outfitKey } from "./models/outfit";
import type { LoadedModel, Models } from "./models/shelf";
import { isPosed, Troupe } from "./models/troupe";
import { drawCart } from "./props/cart";
import { drawObject, fitOf } from "./props/catalog";
import { drawSign } from "./props/decor";
import { lanternHeight } from "./props/lights";
import { drawRaft } from "./props/raft";
import type { Travelers } from "./travelers";
import { moveWheel, Wheels } from "./wheels";

const body = new Matrix4();

/** Equal for objects that are drawn alike. It lists values, because Go writes an object's keys in any order. */
export function appearanceOf({ box, parts, look, vehicle, slot, decor }: WorldObject): string {
  const shape = parts?.map(({ form, size, points, position, rotation }) => [form, size, points, position, rotation]);
  const chassis = vehicle && [vehicle.drive, vehicle.seats, vehicle.mounts, vehicle.hitch];
  return JSON.stringify([
    box,
    shape,
    look.material,
    look.color,
    look.prop,
    chassis,
    slot,
    decor?.image,
    decor?.repeat,
    decor?.sign,
  ]);
}

/** Draws vehicles, cargo, items and lifts. Those that look alike share their draw calls. */
export class MovingObjects {
  /** By appearance. A batch is freed as soon as nothing in any room in view looks like it. */
  private readonly batches = new Map<string, Batch>();
  private readonly outfits = new Map<string, Outfit>();
  private readonly outfitKeys = new WeakMap<PlacedModel, string>();
  private readonly wanted = new Set<string>();
  private readonly appearances = new WeakMap<WorldObject, string>();
  private readonly wheels: Wheels;
  private readonly troupe: Troupe;
  private readonly actors = new Set<object>();

  constructor(
    private readonly layer: Layer,
    private readonly models: Models,
  ) {
    this.wheels = new Wheels(layer);
    this.troupe = new Troupe(models);
  }

  /** Rolls the wheels among `things`, and keeps their models. It is called once a frame for each room. */
  advance(things: readonly Thing[], seconds: number): void {
    for (const thing of things) {
      const { object } = thing.about;
      if (object) this.wanted.add(this.appearanceOf(object));
      if (object?.model) {
        this.models.want(object.model.asset);
        this.wanted.add(this.outfitKey(object.model));
        if (isPosed(object, thing)) this.actors.add(thing);
      }
      if (object?.vehicle) this.wheels.odometerOf(thing).advance(thing, seconds);
    }
  }

  /** Frees the models that nothing has wanted since the last call. */
  sweep(): void {
    for (const drawings of [this.batches, this.outfits]) {
      for (const [key, drawing] of drawings) {
        if (this.wanted.has(key)) continue;
        drawing.dispose();
        drawings.delete(key);
      }
    }
    this.wanted.clear();
    this.troupe.sweep((actor) => this.actors.has(actor));
    this.actors.clear();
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
    const { model, vehicle, look } = object;
    const state = model && this.models.want(model.asset);
    const worn = model && typeof state === "object";
    if (worn && isPosed(object, thing)) {
      this.troupe.add(this.layer, thing, object, state, body);
    } else if (worn) {
      this.outfitFor(model, state).add(
        body,
        model,
        look.color,
        vehicle && ((wheel, motion) => moveWheel(motion, wheel, thing, vehicle, this.wheels.odometerOf(thing))),
      );
    } else {
      // Whatever moves can hit the player, so it is seen even before its model has come.
      this.batchFor(object).add(body);
    }
    if (vehicle?.mounts.length && !worn) this.wheels.add(thing, body, object.box, vehicle);
  }

  /** Shows the objects added since the last call. */
  finish(): void {
    this.wheels.finish();
    this.troupe.finish();
    for (const batch of this.batches.values()) batch.finish();
    for (const outfit of this.outfits.values()) outfit.finish();
  }

  private outfitKey(model: PlacedModel): string {
    let key = this.outfitKeys.get(model);
    if (!key) this.outfitKeys.set(model, (key = outfitKey(model)));
    return key;
  }

  private outfitFor(model: PlacedModel, loaded: LoadedModel): Outfit {
    const key = this.outfitKey(model);
    let outfit = this.outfits.get(key);
    if (!outfit) this.outfits.set(key, (outfit = new Outfit(this.layer, loaded, model.wheels)));
    return outfit;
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
      batch = Batch.drawn(this.layer, (model) => {
        if (vehicle) drawVehicle(model, fitOf(object), vehicle, object.look.prop);
        (vehicle ? drawSign : drawObject)(model, object);
      });
      this.batches.set(appearance, batch);
    }
    return batch;
  }
}
