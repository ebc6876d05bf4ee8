import { ExtrudeGeometry, Shape, TorusGeometry } from "three";
import type { Doorway } from "../../core/level";
import type { ModelBuilder } from "../art/model";
import { sides } from "./prop";

/** A doorway's opening: upright sides, then a half ellipse from `spring` to its full height. */
export function archOutline({ width, height }: Doorway): { radius: number; rise: number; spring: number } {
  const rise = Math.min(width, height) / 2;
  return { radius: width / 2, rise, spring: height - rise };
}

/** How far what fills a doorway reaches into its frame. */
export const archLap = 0.08;

/** The height of a doorway's opening at some distance to the side of its middle. It is 0 beyond its sides. */
export function headroom(doorway: Doorway, aside: number): number {
  const { radius, rise, spring } = archOutline(doorway);
  return Math.abs(aside) > radius ? 0 : spring + rise * Math.sqrt(1 - (aside / radius) ** 2);
}

/** The brass frame of a doorway, standing on the origin in the plane z = 0. */
export function drawArch(model: ModelBuilder, doorway: Doorway): void {
  const { radius, rise, spring } = archOutline(doorway);
  const post = Math.min(0.22, radius / 8);
  const middle = radius + post;
  const squash = (rise + post) / middle;
  for (const side of sides) {
    const x = side * middle;
    model.box(["rock"], [post * 2.7, 0.4, post * 2.7], [x, 0.2, 0]);
    const shaft = [
      [1.25, 0.4],
      [1.25, 0.5],
      [0.85, 0.62],
      [0.75, spring - 0.3],
      [1.05, spring - 0.24],
      [0.85, spring - 0.16],
      [1.4, spring],
      [1.4, spring + 0.07],
      [0, spring + 0.07],
    ] as const;
    model.turned(
      ["brass"],
      shaft.map(([width, y]) => [width * post, y]),
      [x, 0, 0],
      undefined,
      16,
    );
  }
  const hoop = (size: number, tube: number) => new TorusGeometry(size, tube, 10, 36, Math.PI).scale(1, squash, 1);
  model.add(["brass"], hoop(middle, post * 0.85), [0, spring, 0]);
  model.add(["brass"], hoop(middle + post * 2.6, post * 0.28), [0, spring, 0]);
  // Rays between the two hoops, and beyond them, make the arch a rising sun.
  const rays = 16;
  for (let i = 0; i <= rays; i++) {
    const angle = (Math.PI * i) / rays;
    const length = post * (i % 2 === 0 ? 4.4 : 2.4);
    const out = middle + post * 0.5 + length / 2;
    const at = [Math.cos(angle) * out, spring + Math.sin(angle) * out * squash, 0] as const;
    model.rod(["brass"], [post * 0.42, post * 0.06, length], at, [0, 0, angle - Math.PI / 2], 6);
  }
  model.ball(["brass"], post * 1.4, [0, spring + middle * squash, 0], 2);
  model.box(["brass", 0xd8d0c0], [radius * 2, 0.04, post * 1.6], [0, 0.02, 0]);
}

/** A thin sheet that fills a doorway's opening. */
export function archSheet(doorway: Doorway): ExtrudeGeometry {
  const { radius, rise, spring } = archOutline(doorway);
  const edge = radius + archLap;
  const outline = new Shape()
    .moveTo(-edge, 0)
    .lineTo(edge, 0)
    .absellipse(0, spring, edge, rise + archLap, 0, Math.PI);
  return new ExtrudeGeometry(outline, { depth: 0.02, bevelEnabled: false, curveSegments: 16 });
}
