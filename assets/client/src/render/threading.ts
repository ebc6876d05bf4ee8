import { Vector3 } from "three";
import type { Room, Thing } from "../core/frame";
import type { Passage } from "./passage";

/** How far from its plane a thing still counts as on its way through a doorway: a cart and its trailer, with room to spare. */
const depth = 10;
const travelerRadius = 1;

const local = new Vector3();

/** How far a thing's drawing reaches from its position, wheels and all. */
export function radiusOf({ about: { object } }: Thing): number {
  return object ? Math.hypot(...object.box) / 2 + 0.5 : travelerRadius;
}

/**
 * Knows which things are on their way through an open doorway. Whatever of those is behind its plane is in the room
 * beyond. Position alone cannot tell, as a thing may also stand behind a doorway in its own room.
 */
export class Threading {
  private now = new Map<Thing, Passage>();
  private before = new Map<Thing, Passage>();
  private readonly crossings = new WeakMap<Thing, number>();

  /** Looks at the things on both sides of each passage. It is called once a frame. */
  update(rooms: readonly Room[], passages: readonly Passage[]): void {
    [this.now, this.before] = [this.before, this.now];
    this.now.clear();
    for (const passage of passages) {
      if (!passage.near.walkThrough && !passage.behind) continue;
      for (const side of [passage, passage.reverse]) for (const thing of side.room.things) this.consider(thing, side);
    }
    for (const { things } of rooms) for (const thing of things) this.crossings.set(thing, thing.crossings);
  }

  /** The passage, seen from the thing's room, that it is lined up with. */
  of(thing: Thing): Passage | undefined {
    return this.now.get(thing.holder ?? thing);
  }

  private consider(thing: Thing, side: Passage): void {
    const { x, y, z } = side.toDoorway(thing.position, local);
    const { width, height } = side.near;
    if (Math.abs(x) > width / 2 || y < -radiusOf(thing) || y > height || Math.abs(z) > depth) return;
    const justCrossed = thing.crossings !== (this.crossings.get(thing) ?? thing.crossings);
    // A slow page may have drawn no frame of the approach.
    const leadsVehicle = thing.vehicle !== undefined && side.depthOf(thing.vehicle.position) >= 0;
    if (z < 0 && !justCrossed && !leadsVehicle && !this.before.has(thing.vehicle ?? thing)) return;
    const other = this.now.get(thing);
    if (!other || Math.abs(z) < Math.abs(other.depthOf(thing.position))) this.now.set(thing, side);
  }
}
