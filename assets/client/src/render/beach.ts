import { BufferAttribute, BufferGeometry, Color, MathUtils } from "three";
import type { Sea } from "../core/level";
import { colorBy, type Model } from "./art/model";

/** How far above the water the sand reaches. */
export const beachHeight = 0.5;

const [dry, wet] = [new Color(0xffffff), new Color(0xb9b8a4)];

/** Cuts grassy ground along the contour at the top of the beach, and makes all below it sand. */
export function splitAtBeach(ground: BufferGeometry, tint: Color, { level }: Sea): Model {
  const cut = new Contour(ground, level + beachHeight);
  const shade = new Color();
  const sand = colorBy(cut.piece(cut.below), ({ y }) =>
    shade.lerpColors(wet, dry, MathUtils.smoothstep(y - level, -0.3, 0.3)),
  );
  return new Map([
    ["grass", colorBy(cut.piece(cut.above), () => tint)],
    ["sand", sand],
  ]);
}

/** Sorts a surface's triangles into those above a height and those below, cutting any that cross it. */
class Contour {
  readonly above: number[] = [];
  readonly below: number[] = [];
  /** The vertices that the cuts add, after the surface's own: each a share of the way along an edge. */
  private readonly cuts: [from: number, to: number, share: number][] = [];

  constructor(
    private readonly surface: BufferGeometry,
    private readonly height: number,
  ) {
    const corners = surface.index?.array ?? [];
    for (let i = 0; i < corners.length; i += 3) this.sort(corners[i] ?? 0, corners[i + 1] ?? 0, corners[i + 2] ?? 0);
  }

  /** The geometry of some of the triangles. */
  piece(corners: number[]): BufferGeometry {
    const piece = new BufferGeometry().setIndex(corners);
    for (const [name, own] of Object.entries(this.surface.attributes)) {
      const all = new BufferAttribute(new Float32Array((own.count + this.cuts.length) * own.itemSize), own.itemSize);
      all.set(own.array);
      this.cuts.forEach(([from, to, share], cut) => {
        for (let i = 0; i < own.itemSize; i++)
          all.setComponent(
            own.count + cut,
            i,
            MathUtils.lerp(own.getComponent(from, i), own.getComponent(to, i), share),
          );
      });
      piece.setAttribute(name, all);
    }
    return piece;
  }

  private sort(a: number, b: number, c: number): void {
    const [sideA, sideB, sideC] = [this.sideOf(a), this.sideOf(b), this.sideOf(c)];
    if (sideA === sideB && sideB === sideC) {
      sideA.push(a, b, c);
    } else if (sideB !== sideC) {
      this.sort(b, c, a); // Until the corner that is alone on its side comes first.
    } else {
      const [ab, ac] = [this.cut(a, b), this.cut(a, c)];
      sideA.push(a, ab, ac);
      sideB.push(ab, b, c, ab, c, ac);
    }
  }

  private rise(vertex: number): number {
    return this.surface.getAttribute("position").getY(vertex) - this.height;
  }

  private sideOf(vertex: number): number[] {
    return this.rise(vertex) > 0 ? this.above : this.below;
  }

  private cut(from: number, to: number): number {
    const share = this.rise(from) / (this.rise(from) - this.rise(to));
    return this.surface.getAttribute("position").count + this.cuts.push([from, to, share]) - 1;
  }
}
