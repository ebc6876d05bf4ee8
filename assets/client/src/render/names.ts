import { Vector3, type PerspectiveCamera } from "three";
import type { Frame, Thing } from "../core/frame";
import type { Obstacles } from "./obstacles";
import { travelerColors } from "./props/traveler";

/** In a crowd only the nearest are named, or the names would hide the crowd. */
const maxNames = 16;
const range = 30;

const [point, direction] = [new Vector3(), new Vector3()];

/** Other travelers' names, as text over their heads. */
export class Names {
  private readonly tags = new Map<Thing, HTMLElement>();

  constructor(private readonly container: HTMLElement) {}

  draw({ things, self }: Frame, lens: PerspectiveCamera, obstacles: Obstacles): void {
    const distance = (thing: Thing) => thing.position.distanceTo(lens.position);
    const near = things.filter((thing) => !thing.about.object && thing !== self && distance(thing) < range);
    const named = new Set<Thing>();
    for (const traveler of near.sort((a, b) => distance(a) - distance(b))) {
      if (named.size === maxNames) break;
      point.copy(traveler.position).y += traveler.vehicle ? 1.65 : 1.98;
      const length = direction.subVectors(point, lens.position).length();
      const { x, y, z } = point.project(lens);
      if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) continue;
      if (obstacles.clearance(lens.position, direction.normalize(), length, 0) < length) continue;
      named.add(traveler);
      const { style } = this.tagFor(traveler);
      style.zIndex = String(maxNames - named.size);
      style.transform = `translate(${50 + x * 50}vw, ${50 - y * 50}vh) translate(-50%, -100%)`;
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
