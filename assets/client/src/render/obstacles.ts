import { Box3, Quaternion, Ray, Vector3 } from "three";
import type { Thing } from "../core/frame";
import type { Level, Terrain, Triple } from "../core/level";
import { heightAt } from "./terrain";

interface Solid {
  position: Vector3;
  rotation: Quaternion;
  size: Triple;
}

/** A camera that ducked for every post and trunk would never be still. */
const slenderWidth = 0.8;
const terrainStep = 0.1;

const [ray, box, hit, unturn] = [new Ray(), new Box3(), new Vector3(), new Quaternion()];

/** What blocks the view in a room: for keeping the camera out of walls, and hiding names behind them. */
export class Obstacles {
  private readonly solids: Solid[];
  private readonly terrain: Terrain | undefined;
  /** The moving things, of which the large ones block the view too. */
  things: readonly Thing[] = [];

  constructor({ objects, doorways, terrain }: Level) {
    this.terrain = terrain;
    this.solids = objects
      .filter(({ box }) => Math.max(box[0], box[2]) > slenderWidth)
      .map(({ box, position, rotation }) => ({
        size: box,
        position: new Vector3(...position),
        rotation: new Quaternion(...rotation),
      }));
    for (const {
      position: [x, y, z],
      yaw,
      width,
      height,
    } of doorways) {
      const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), yaw);
      this.solids.push({ size: [width, height, 0.1], position: new Vector3(x, y + height / 2, z), rotation });
    }
  }

  /** How far, up to `limit`, a ball of radius `margin` can go along a unit direction. */
  clearance(from: Vector3, direction: Vector3, limit: number, margin: number): number {
    let clear = limit;
    for (const { position, rotation, size } of this.solids) {
      clear = Math.min(clear, distanceToBox(from, direction, position, rotation, size, margin));
    }
    for (const {
      position,
      rotation,
      about: { object },
    } of this.things) {
      if (!object || object.vehicle || Math.max(object.box[0], object.box[2]) <= 2 * slenderWidth) continue;
      clear = Math.min(clear, distanceToBox(from, direction, position, rotation, object.box, margin));
    }
    for (let along = terrainStep; this.terrain && along <= clear; along += terrainStep) {
      hit.copy(from).addScaledVector(direction, along);
      if (hit.y - margin < heightAt(this.terrain, hit.x, hit.z)) return along - terrainStep;
    }
    return clear;
  }
}

function distanceToBox(
  from: Vector3,
  direction: Vector3,
  centre: Vector3,
  rotation: Quaternion,
  size: Triple,
  margin: number,
): number {
  unturn.copy(rotation).invert();
  ray.origin.subVectors(from, centre).applyQuaternion(unturn);
  ray.direction.copy(direction).applyQuaternion(unturn);
  box.min.copy(box.max.fromArray(size).multiplyScalar(0.5).addScalar(margin)).negate();
  // From within the margin only the box itself counts, or there would be no way out.
  if (box.containsPoint(ray.origin)) box.expandByScalar(-margin);
  if (box.containsPoint(ray.origin) || !ray.intersectBox(box, hit)) return Infinity;
  return hit.distanceTo(ray.origin);
}
