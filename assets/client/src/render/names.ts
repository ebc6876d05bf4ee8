import { Vector3 } from "three";
import type { Thing } from "../core/frame";
import type { Doorway } from "../core/level";
import type { Bodies } from "./bodies";
import type { Composition, Window } from "./composition";
import { Sightline } from "./sightline";

/** In a crowd only the nearest are named, or the names would hide the crowd. */
const maxNames = 16;
const range = 30;
export const sightingMs = 100;

/** Where a name would go, in the coordinates of the room that the lens is in. */
interface Label {
  traveler: Thing;
  point: Vector3;
  /** On the screen. */
  spot: Vector3;
  distance: number;
  window: Window | undefined;
}

const [point, spot, direction, line] = [new Vector3(), new Vector3(), new Vector3(), new Sightline()];

/** Remembers for a moment whose names are in sight, since each look tries every wall in the room. */
export class Sightings {
  private readonly known = new WeakMap<Thing, { through: Doorway | undefined; inSight: boolean; until: number }>();
  now = 0;

  has(label: Label, seen: Composition): boolean {
    let known = this.known.get(label.traveler);
    const through = label.window?.passage.near;
    if (!known || known.through !== through || this.now >= known.until) {
      known = { through, inSight: isInSight(label, seen), until: this.now + sightingMs };
      this.known.set(label.traveler, known);
    }
    return known.inSight;
  }
}

/** The travelers who are to be named, nearest first, with where on the screen, from -1 to 1. */
export function placeNames(seen: Composition, bodies: Bodies, self: Thing, sightings: Sightings): Map<Thing, Vector3> {
  const { lens } = seen.shot;
  const labels: Label[] = [];
  for (const window of [undefined, ...seen.windows]) {
    bodies.each((window ?? seen).shot.room, (traveler, cut, carry) => {
      if (traveler.about.object || traveler === self) return;
      point.copy(traveler.position).y += traveler.vehicle ? 1.65 : 1.98;
      if (carry) point.applyMatrix4(carry);
      if (cut && cut.distanceToPoint(point) < 0) return;
      if (window) point.applyMatrix4(window.passage.transform);
      const distance = point.distanceTo(lens.position);
      if (distance >= range) return;
      const { x, y, z } = spot.copy(point).project(lens);
      const onScreen = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
      if (onScreen) labels.push({ traveler, point: point.clone(), spot: spot.clone(), distance, window });
    });
  }
  const named = new Map<Thing, Vector3>();
  for (const label of labels.sort((a, b) => a.distance - b.distance)) {
    if (named.size === maxNames) break;
    if (!named.has(label.traveler) && sightings.has(label, seen)) named.set(label.traveler, label.spot);
  }
  return named;
}

function isInSight({ point, distance, window }: Label, { shot, windows }: Composition): boolean {
  const { position } = shot.lens;
  direction.subVectors(point, position).normalize();
  const through = window ?? windows.find(({ passage }) => passage.crossing(position, direction) < Infinity);
  const way = through && { passage: through.passage, obstacles: through.shot.scenery.obstaclesIn(through.shot.room) };
  line.within(shot.scenery.obstaclesIn(shot.room), way, false).aim(position, direction);
  return line.crossing < distance === (window !== undefined) && line.clearance(distance, 0) >= distance;
}
