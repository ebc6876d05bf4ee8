import { Plane, Quaternion, Ray, Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import type { Part, WorldObject } from "../core/level";

/** Where an object is. */
export interface Pose {
  position: Vector3;
  rotation: Quaternion;
}

const [ray, unturn, cap] = [new Ray(), new Quaternion(), new Vector3()];

/** A convex piece of an object, which can say where a line runs through it. */
export class Solid {
  /** Its larger horizontal size. */
  readonly width: number;
  /** The distances along the line between which the last `cross` found it. */
  enter = 0;
  leave = 0;
  private readonly centre: Vector3;
  private readonly unturn: Quaternion;
  /** How far it reaches from its object's centre. */
  private readonly reach: number;
  /** None if it is round. A hull has its box's too, so that a margin does not draw its corners out into spikes. */
  private readonly faces: Plane[] = [];

  constructor(private readonly part: Part) {
    const { form, size, points, position, rotation } = part;
    this.width = Math.max(size[0], size[2]);
    this.centre = new Vector3(...position);
    this.unturn = new Quaternion(...rotation).invert();
    this.reach = this.centre.length() + Math.hypot(...size) / 2;
    if (form === "sphere" || form === "capsule") return;
    size.forEach((length, axis) => {
      for (const side of [-1, 1]) this.faces.push(new Plane(new Vector3().setComponent(axis, side), -length / 2));
    });
    if (form !== "hull") return;
    const hull = new ConvexHull().setFromPoints(points.map((point) => new Vector3(...point)));
    for (const { normal, constant } of hull.faces) this.faces.push(new Plane(normal, -constant));
  }

  static allOf({ box, parts }: Pick<WorldObject, "box" | "parts">): Solid[] {
    const whole: Part = { form: "box", size: box, points: [], position: [0, 0, 0], rotation: [0, 0, 0, 1] };
    return (parts ?? [whole]).map((part) => new Solid(part));
  }

  /** Whether the first `limit` metres of a line meet it, grown by `margin`, with its object at `pose`. */
  cross(pose: Pose, line: Ray, limit: number, margin: number): boolean {
    const reach = this.reach + 2 * margin;
    if (line.distanceToPoint(pose.position) > reach) return false;
    if (line.origin.distanceTo(pose.position) > limit + reach) return false;
    unturn.copy(pose.rotation).invert();
    ray.origin.subVectors(line.origin, pose.position).applyQuaternion(unturn).sub(this.centre);
    ray.origin.applyQuaternion(this.unturn);
    ray.direction.copy(line.direction).applyQuaternion(unturn).applyQuaternion(this.unturn);
    if (this.faces.length > 0) this.crossFaces(margin);
    else this.crossCapsule(margin);
    return this.enter <= this.leave && this.enter <= limit && this.leave >= 0;
  }

  private crossFaces(margin: number): void {
    this.enter = -Infinity;
    this.leave = Infinity;
    for (const face of this.faces) {
      const gap = face.distanceToPoint(ray.origin) - margin;
      const closing = -face.normal.dot(ray.direction);
      if (closing > 0) this.enter = Math.max(this.enter, gap / closing);
      else if (closing < 0) this.leave = Math.min(this.leave, gap / closing);
      else if (gap > 0) this.leave = -Infinity;
    }
  }

  /** A capsule is two balls and the tube between them. A sphere is one with no tube. */
  private crossCapsule(margin: number): void {
    const { size } = this.part;
    const [radius, half] = [size[0] / 2 + margin, Math.max(0, size[1] - size[0]) / 2];
    const { origin, direction } = ray;
    this.enter = Infinity;
    this.leave = -Infinity;
    for (let end = -1; end <= 1; end += 2) {
      cap.copy(origin).y -= end * half;
      this.includeRoots(1, cap.dot(direction), cap.lengthSq() - radius ** 2, Infinity);
    }
    cap.copy(origin).setY(0);
    this.includeRoots(1 - direction.y ** 2, cap.dot(direction), cap.lengthSq() - radius ** 2, half);
  }

  /** Widens the crossing to those roots of at² + 2bt + c at which the line is within `height` of the centre. */
  private includeRoots(a: number, b: number, c: number, height: number): void {
    const spread = b * b - a * c;
    if (spread < 0 || a < 1e-9) return;
    for (let side = -1; side <= 1; side += 2) {
      const along = (side * Math.sqrt(spread) - b) / a;
      if (Math.abs(ray.origin.y + along * ray.direction.y) > height) continue;
      this.enter = Math.min(this.enter, along);
      this.leave = Math.max(this.leave, along);
    }
  }
}
