// Two rooms joined by a doorway, for the tests of what is drawn there.
import { Matrix4 } from "three";
import { Room, type Opening, type Thing } from "../../src/core/frame";
import type { Doorway, WorldObject } from "../../src/core/level";
import { placement } from "../../src/render/art/model";

/** It is entered by moving towards -Z. */
export const near: Doorway = { id: "near", position: [0, 0, 0], yaw: 0, width: 4, height: 3.2, walkThrough: true };
/** Turned and raised, so that no transform passes for its inverse. */
export const far: Doorway = { ...near, id: "far", position: [30, 2, -7], yaw: 1 };

const frameOf = ({ position, yaw }: Doorway) => placement(position, [0, yaw, 0]);

export function roomWith(id: string, doorways: Doorway[], objects: WorldObject[] = []): Room {
  return Object.assign(new Room(id, id, `release of ${id}`), { level: { objects, doorways } });
}

export function opening(from: Doorway, to: Doorway, beyond: Room, behind = false): Opening {
  const transform = frameOf(from).multiply(new Matrix4().makeRotationY(Math.PI)).multiply(frameOf(to).invert());
  return { near: from, far: to, beyond, transform, live: true, behind };
}

/** Moves a thing into a room, as reading a frame does. */
export function put(thing: Thing, room: Room): void {
  if (thing.room === room) return;
  if (thing.room) thing.crossings++;
  thing.room?.things.splice(thing.room.things.indexOf(thing), 1);
  thing.room = room;
  room.things.push(thing);
}
