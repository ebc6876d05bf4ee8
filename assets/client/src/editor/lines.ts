import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3, type Object3D } from "three";
import type { Triple } from "../core/level";

/** Pairs of points, each a line. */
export type Lines = Vector3[];

export function along(points: readonly Vector3[]): Lines {
  return points.slice(1).flatMap((point, i) => [points[i] ?? point, point]);
}

export function boxLines([x0, y0, z0]: Triple, [x1, y1, z1]: Triple): Lines {
  const corner = (n: number) => new Vector3(n & 1 ? x1 : x0, n & 2 ? y1 : y0, n & 4 ? z1 : z0);
  return Array.from({ length: 8 }, (_, n) =>
    [1, 2, 4].flatMap((bit) => (n & bit ? [] : [corner(n), corner(n | bit)])),
  ).flat();
}

/** A closed curve, from its point at each cosine and sine. */
export function loop(pointAt: (cos: number, sin: number) => Vector3, steps = 48): Lines {
  const angles = Array.from({ length: steps + 1 }, (_, i) => (2 * Math.PI * i) / steps);
  return along(angles.map((angle) => pointAt(Math.cos(angle), Math.sin(angle))));
}

/** Draws lines over everything, or only where nothing hides them. */
export function drawn(lines: Lines, color: number, over = true, opacity = 1): LineSegments {
  const material = new LineBasicMaterial({
    color,
    opacity,
    depthTest: !over,
    transparent: true,
    fog: false,
    toneMapped: false,
  });
  return Object.assign(new LineSegments(new BufferGeometry().setFromPoints(lines), material), { renderOrder: 100 });
}

/** Empties a group of what `drawn` made. */
export function erase(group: Object3D): void {
  group.traverse((part) => {
    if (!(part instanceof LineSegments)) return;
    const { geometry, material } = part as LineSegments<BufferGeometry, LineBasicMaterial>;
    geometry.dispose();
    material.dispose();
  });
  group.clear();
}
