import { Vector3, type Vector2 } from "three";
import type { Thing } from "../core/frame";
import type { Bodies } from "./bodies";
import type { Composition, Window } from "./composition";
import { travelerColors } from "./props/traveler";
import { Sightline } from "./sightline";

/** In a crowd only the nearest are named, or the names would hide the crowd. */
const maxNames = 16;
const range = 30;
/** About how large a name is, in pixels. One that a nearer would cover stands above that. */
const tagSize = { width: 70, height: 22 };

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

/** The travelers who are to be named, nearest first, with where on the screen, from -1 to 1. */
export function placeNames(seen: Composition, bodies: Bodies, self: Thing): Map<Thing, Vector3> {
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
    if (!named.has(label.traveler) && isInSight(label, seen)) named.set(label.traveler, label.spot);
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

/** Other travelers' names, as text over their heads. */
export class Names {
  private readonly tags = new Map<Thing, HTMLElement>();

  constructor(private readonly container: HTMLElement) {}

  /** The page's size is given, since asking the window for it lays the page out. */
  draw(named: ReadonlyMap<Thing, Vector3>, { width, height }: Vector2): void {
    let order = maxNames;
    const taken: { x: number; y: number }[] = [];
    for (const [traveler, spot] of named) {
      const [{ style }, x] = [this.tagFor(traveler), ((1 + spot.x) * width) / 2];
      let y = ((1 - spot.y) * height) / 2;
      for (const other of taken.sort((a, b) => b.y - a.y)) {
        if (Math.abs(other.x - x) < tagSize.width && Math.abs(other.y - y) < tagSize.height)
          y = other.y - tagSize.height;
      }
      taken.push({ x, y });
      style.zIndex = String(--order);
      style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%)`;
    }
    for (const [traveler, tag] of this.tags) {
      if (named.has(traveler)) continue;
      tag.remove();
      this.tags.delete(traveler);
    }
  }

  private tagFor(traveler: Thing): HTMLElement {
    let tag = this.tags.get(traveler);
    if (!tag) {
      tag = this.container.appendChild(document.createElement("span"));
      tag.textContent = traveler.about.name;
      tag.style.borderColor = travelerColors(traveler.about.name).coat.getStyle();
      this.tags.set(traveler, tag);
    }
    return tag;
  }
}
