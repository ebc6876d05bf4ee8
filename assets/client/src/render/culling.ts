// Ways to leave draw calls out, by what three.js asks of each mesh in each pass: whether it is in a frustum.
import { Box3, BufferGeometry, InstancedMesh, Vector3, type Frustum, type Material } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** Shapes that are drawn one after another share a box, while it is no longer than this. */
const clusterMetres = 5;
const [joined, size] = [new Box3(), new Vector3()];

/** The layer of what is too small or too faint to be missed through a distant window. */
export const trimLayer = 1;

/** Those of the suns. */
export const shadowFrusta = new WeakSet<object>();

/** A few boxes that hold all of some shapes. */
export function clustersOf(shapes: readonly BufferGeometry[]): Box3[] {
  const clusters: Box3[] = [];
  for (const shape of shapes) {
    if (!shape.boundingBox) shape.computeBoundingBox();
    const [box, last] = [shape.boundingBox ?? new Box3(), clusters.at(-1)];
    const reach = last && Math.max(clusterMetres, last.getSize(size).length() * 1.1);
    if (last && joined.copy(last).union(box).getSize(size).length() < (reach ?? 0)) last.copy(joined);
    else clusters.push(box.clone());
  }
  return clusters;
}

/** Has a mesh that never moves drawn only while one of its clusters is in view. Through a window, few are. */
export function cullByClusters(mesh: InstancedMesh, clusters: readonly Box3[]): void {
  mesh.intersectsFrustum = (frustum: Frustum) => clusters.some((box) => frustum.intersectsBox(box));
}

/** One shape with the triangles of several, to cast their shadows in one draw call. */
export function silhouetteOf(shapes: readonly BufferGeometry[]): BufferGeometry {
  return mergeGeometries(
    shapes.map((shape) =>
      new BufferGeometry().setIndex(shape.index).setAttribute("position", shape.getAttribute("position")),
    ),
  );
}

/** Only the suns see it. */
export class Silhouette extends InstancedMesh<BufferGeometry, Material> {
  override intersectsFrustum(frustum: Frustum): boolean {
    return shadowFrusta.has(frustum) && super.intersectsFrustum(frustum);
  }
}
