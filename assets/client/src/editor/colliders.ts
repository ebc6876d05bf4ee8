import { Group, Matrix4, Quaternion, Vector3, type LineSegments } from "three";
import type { Room } from "../core/frame";
import { frameOf } from "../render/art/model";
import type { Body, Collider } from "./api";
import { boxLines, drawn, erase, loop, type Lines } from "./lines";

/** Captures have the same, in server/internal/inspect/capture.go. */
export const tints: Record<Exclude<Body, "none">, number> = {
  static: 0x6fb7ff,
  kinematic: 0xb98cff,
  dynamic: 0xff9d3c,
  traveler: 0x5df08a,
  sensor: 0xff5cc8,
};

/** What the server says that things collide as, drawn as wires. Those that move follow the picture. */
export class Colliders {
  readonly group = new Group();
  private readonly moving = new Map<string, { wires: LineSegments; lift: number }>();
  private shown = "";

  /** How many there are of each body. */
  counts: Partial<Record<Body, number>> = {};

  show(colliders: readonly Collider[]): void {
    const said = JSON.stringify(colliders.map((c) => (c.body === "static" ? c : [c.key, c.body, c.parts])));
    if (said === this.shown) return;
    [this.shown, this.counts] = [said, {}];
    erase(this.group);
    this.moving.clear();
    const fixed: Lines[] = [];
    for (const collider of colliders) {
      const { key, body, parts, position, rotation } = collider;
      const lines = parts.flatMap((part) => placed(linesOf(part), frameOf(part)));
      this.counts[body] = (this.counts[body] ?? 0) + 1;
      if (body === "static") fixed.push(placed(lines, frameOf(collider)));
      if (body === "static" || body === "none") continue;
      const wires = drawn(lines, tints[body]);
      wires.position.set(...position);
      wires.quaternion.set(...rotation);
      this.group.add(wires);
      this.moving.set(key, { wires, lift: body === "traveler" ? (parts[0]?.size[1] ?? 0) / 2 : 0 });
    }
    this.group.add(drawn(fixed.flat(), tints.static, true, 0.6));
  }

  follow({ things }: Room): void {
    for (const { about, position, rotation } of things) {
      const { wires, lift = 0 } = this.moving.get(about.key) ?? {};
      wires?.position.copy(position).setY(position.y + lift);
      wires?.quaternion.copy(about.object ? rotation : upright);
    }
  }
}

const upright = new Quaternion();

function placed(lines: Lines, frame: Matrix4): Lines {
  return lines.map((point) => point.clone().applyMatrix4(frame));
}

function linesOf({ form, size: [x, y, z], vertices = [], triangles = [] }: Collider["parts"][number]): Lines {
  if (form === "box") return boxLines([-x / 2, -y / 2, -z / 2], [x / 2, y / 2, z / 2]);
  const corner = (index: number) => new Vector3(...(vertices[index] ?? [0, 0, 0]));
  if (form === "triangles") return triangles.flatMap(([a, b, c]) => [a, b, b, c, c, a].map(corner));
  const [radius, half] = [x / 2, Math.max(0, y - x) / 2];
  const height = (sin: number) => sin * radius + (sin < 0 ? -half : half);
  return [
    ...loop((cos, sin) => new Vector3(cos * radius, height(sin), 0), 24),
    ...loop((cos, sin) => new Vector3(0, height(sin), cos * radius), 24),
    ...[-half, half].flatMap((level) => loop((cos, sin) => new Vector3(cos * radius, level, sin * radius), 24)),
  ];
}
