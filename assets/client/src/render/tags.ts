import type { Vector2, Vector3 } from "three";
import type { Thing } from "../core/frame";
import { travelerColors } from "./props/traveler";

/** About how large a name is, in pixels. One that a nearer would cover stands above that. */
const tagSize = { width: 70, height: 22 };

/** Other travelers' names, as text over their heads. */
export class Tags {
  private readonly tags = new Map<Thing, Tag>();

  constructor(private readonly container: HTMLElement) {}

  /** The page's size is given, since asking the window for it lays the page out. */
  draw(named: ReadonlyMap<Thing, Vector3>, { width, height }: Vector2): void {
    let order = named.size;
    // The lowest on the screen first.
    const taken: { x: number; y: number }[] = [];
    for (const [traveler, spot] of named) {
      const x = Math.round(((1 + spot.x) * width) / 2);
      let y = Math.round(((1 - spot.y) * height) / 2);
      for (const other of taken) {
        if (Math.abs(other.x - x) < tagSize.width && Math.abs(other.y - y) < tagSize.height)
          y = other.y - tagSize.height;
      }
      taken.splice(taken.findLastIndex((other) => other.y >= y) + 1, 0, { x, y });
      this.tagFor(traveler).move(x, y, --order);
    }
    for (const [traveler, tag] of this.tags) {
      if (named.has(traveler)) continue;
      tag.element.remove();
      this.tags.delete(traveler);
    }
  }

  private tagFor(traveler: Thing): Tag {
    let tag = this.tags.get(traveler);
    if (!tag) this.tags.set(traveler, (tag = new Tag(this.container, traveler.about.name)));
    return tag;
  }
}

/** Setting a style costs more than all the rest of placing a name, so only what has changed is set. */
class Tag {
  readonly element = document.createElement("span");
  private x = NaN;
  private y = NaN;
  private order = NaN;

  constructor(container: HTMLElement, name: string) {
    this.element.textContent = name;
    this.element.style.borderColor = travelerColors(name).coat.getStyle();
    container.append(this.element);
  }

  move(x: number, y: number, order: number): void {
    const { style } = this.element;
    if (x !== this.x || y !== this.y) style.translate = `${x}px ${y}px`;
    if (order !== this.order) style.zIndex = String(order);
    this.x = x;
    this.y = y;
    this.order = order;
  }
}
