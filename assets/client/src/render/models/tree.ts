import { Box3, Ray, Vector3, type BufferGeometry } from "three";

const leafTriangles = 8;

/** A range of the triangles, and the box round them. */
interface Branch {
  box: Box3;
  from: number;
  to: number;
  halves?: Branch[];
}

const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** Finds where a ray meets some triangles. A branch is split only when a ray first enters it, so making one causes no pause. */
export class TriangleTree {
  /** Nine numbers for each triangle. */
  private readonly corners: Float32Array;
  private readonly order: Uint32Array;
  private readonly root: Branch;

  /** The geometries must be indexed. */
  constructor(geometries: readonly BufferGeometry[]) {
    this.corners = new Float32Array(geometries.reduce((sum, { index }) => sum + 3 * (index?.count ?? 0), 0));
    let at = 0;
    for (const geometry of geometries) {
      const position = geometry.getAttribute("position");
      for (const vertex of geometry.index?.array ?? [])
        a.fromBufferAttribute(position, vertex).toArray(this.corners, 3 * at++);
    }
    this.order = Uint32Array.from({ length: at / 3 }, (_, i) => i);
    this.root = this.branch(0, this.order.length);
  }

  /** How far along a ray its first triangle is, from either side, or `limit` if none is nearer. */
  distance(ray: Ray, limit: number, branch = this.root): number {
    if (
      !branch.box.containsPoint(ray.origin) &&
      (ray.intersectBox(branch.box, hit)?.distanceTo(ray.origin) ?? Infinity) > limit
    )
      return limit;
    if (branch.to - branch.from > leafTriangles) {
      for (const half of (branch.halves ??= this.split(branch))) limit = this.distance(ray, limit, half);
      return limit;
    }
    for (let i = branch.from; i < branch.to; i++) {
      this.read(i);
      if (ray.intersectTriangle(a, b, c, false, hit)) limit = Math.min(limit, hit.distanceTo(ray.origin));
    }
    return limit;
  }

  /** Sets a, b and c to a triangle's corners. */
  private read(place: number): void {
    const start = 9 * (this.order[place] ?? 0);
    a.fromArray(this.corners, start);
    b.fromArray(this.corners, start + 3);
    c.fromArray(this.corners, start + 6);
  }

  private branch(from: number, to: number): Branch {
    const box = new Box3();
    for (let i = from; i < to; i++) {
      this.read(i);
      box.expandByPoint(a).expandByPoint(b).expandByPoint(c);
    }
    return { box, from, to };
  }

  private split({ box, from, to }: Branch): Branch[] {
    const { order } = this;
    const size = box.getSize(hit).toArray();
    const axis = size.indexOf(Math.max(...size));
    const middle = box.getCenter(hit).getComponent(axis);
    let cut = from;
    for (let i = from; i < to; i++) {
      this.read(i);
      if (a.add(b).add(c).getComponent(axis) >= 3 * middle) continue;
      const moved = order[i] ?? 0;
      order[i] = order[cut] ?? 0;
      order[cut++] = moved;
    }
    if (cut === from || cut === to) cut = (from + to) >> 1;
    return [this.branch(from, cut), this.branch(cut, to)];
  }
}
