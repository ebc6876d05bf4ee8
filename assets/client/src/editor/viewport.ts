import { Group, Raycaster, Vector2, Vector3, type PerspectiveCamera } from "three";
import type { Room } from "../core/frame";
import { make } from "./dom";
import { courseOf, ring } from "./gizmo";
import { drawn, erase } from "./lines";

const radiansPerPixel = 0.0035;
/** A press that moves less is a click. */
const clickPixels = 4;
/** The ground is looked for this far, in steps that grow with the distance. */
const sightMetres = 1000;

/** A place in the picture, from 0, 0 at the top left to 1, 1. */
export type Spot = readonly [number, number];

/** What the left button does. Without one, it selects. */
export interface Tool {
  name: "brush" | "road";
  /** Of the ring that follows the pointer. A brush leaves a point at every half of it. */
  radius: number;
  points: Vector3[];
}

export interface ViewportEvents {
  look(yaw: number, pitch: number): void;
  /** Whether the pointer is on a gizmo's handle. */
  grabbed(): boolean;
  click(spot: Spot): void;
  /** A tool has more points, or its stroke is over. */
  drew(over: boolean): void;
  drop(file: File, spot: Spot): void;
}

/** Lies over the picture in god mode, and takes the pointer in its place. Panels lie over this in turn. */
export class Viewport {
  readonly surface = make("div", { id: "editor-viewport" });
  readonly group = new Group();
  room: Room | undefined;
  tool: Tool | undefined;
  private press: { x: number; y: number; button: number; moved: boolean } | undefined;
  private hover: Vector3 | undefined;

  constructor(private readonly lens: PerspectiveCamera) {}

  /** Listens after the gizmo has begun to, which so has its say first. */
  listen(events: ViewportEvents): void {
    const { surface } = this;
    for (const unwanted of ["contextmenu", "dragover"])
      surface.addEventListener(unwanted, (event) => event.preventDefault());
    surface.ondrop = (event) => {
      event.preventDefault();
      for (const file of event.dataTransfer?.files ?? []) events.drop(file, spotOf(event));
    };
    surface.addEventListener("pointerdown", (event) => {
      if (events.grabbed() && event.button === 0) return;
      surface.setPointerCapture(event.pointerId);
      this.press = { x: event.clientX, y: event.clientY, button: event.button, moved: false };
      if (this.tool?.name === "brush" && event.button === 0) this.paint(event);
    });
    surface.addEventListener("pointermove", (event) => this.move(event, events));
    surface.addEventListener("pointercancel", () => (this.press = undefined));
    surface.addEventListener("pointerup", (event) => this.release(event, events));
  }

  /** The question that identifies what is at a spot. */
  questionAt(spot: Spot): object {
    const { origin, direction } = this.rayAt(spot);
    return { ray: { from: origin.toArray(), direction: direction.toArray() } };
  }

  /** A point in the air, for where there is no surface. */
  ahead(spot: Spot, metres: number): Vector3 {
    return this.rayAt(spot).at(metres, new Vector3());
  }

  /** Draws the tool's ring and its points. */
  sketch(): void {
    const { tool, hover, group } = this;
    erase(group);
    if (!tool) return;
    const rings = [...(tool.name === "brush" ? tool.points : []), ...(hover ? [hover] : [])];
    const lines = rings.flatMap((centre) => ring(tool.radius).map((point) => this.onGround(point.clone().add(centre))));
    group.add(drawn(tool.name === "road" ? [...lines, ...courseOf(tool.points)] : lines, 0xf8edd2));
  }

  private move(event: PointerEvent, events: ViewportEvents): void {
    const { press, tool } = this;
    if (tool) {
      this.hover = this.groundAt(spotOf(event));
      this.sketch();
    }
    if (!press) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (tool?.name === "brush" && press.button === 0) {
      this.paint(event);
    } else if (press.moved || Math.hypot(dx, dy) > clickPixels) {
      events.look(-dx * radiansPerPixel, -dy * radiansPerPixel);
      Object.assign(press, { x: event.clientX, y: event.clientY, moved: true });
    }
  }

  private release(event: PointerEvent, events: ViewportEvents): void {
    const { press, tool } = this;
    this.press = undefined;
    if (press?.button !== 0 || press.moved) return;
    const point = tool?.name === "road" && this.groundAt(spotOf(event));
    if (point) tool.points.push(point);
    if (tool) events.drew(tool.name === "brush");
    else events.click(spotOf(event));
    this.sketch();
  }

  private paint(event: PointerEvent): void {
    const [{ tool }, point] = [this, this.groundAt(spotOf(event))];
    if (tool && point && (tool.points.at(-1)?.distanceTo(point) ?? Infinity) >= tool.radius / 2)
      tool.points.push(point);
  }

  private rayAt([x, y]: Spot) {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.lens);
    return caster.ray;
  }

  private onGround(point: Vector3): Vector3 {
    const height = this.room?.ground?.heightAt(point.x, point.z) ?? -Infinity;
    return height > -Infinity ? point.setY(height) : point;
  }

  private groundAt(spot: Spot): Vector3 | undefined {
    const [ray, point] = [this.rayAt(spot), new Vector3()];
    const isUnder = (metres: number) =>
      ray.at(metres, point).y < (this.room?.ground?.heightAt(point.x, point.z) ?? -Infinity);
    for (let above = 0, below = 0.25; below < sightMetres; above = below, below += 0.25 + below / 100) {
      if (!isUnder(below)) continue;
      while (below - above > 0.001) {
        if (isUnder((above + below) / 2)) below = (above + below) / 2;
        else above = (above + below) / 2;
      }
      return this.onGround(ray.at(below, point));
    }
    return undefined;
  }
}

function spotOf({ clientX, clientY }: MouseEvent): Spot {
  return [clientX / innerWidth, clientY / innerHeight];
}
