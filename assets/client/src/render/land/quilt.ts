import {
  BatchedMesh,
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Mesh,
} from "three";
import { plotCells } from "./plots";

/** Every plot's surface has this many vertices, and at most this many corners of triangles. */
const slot = { vertices: (plotCells + 1) ** 2, corners: plotCells * plotCells * 6 };
const firstSlots = 16;

/** The surfaces of one coat. Each has a slot, which is culled by itself, and which passes to another when it has gone. */
class Patchwork {
  readonly mesh: BatchedMesh;
  private readonly slots = new Map<Mesh, { id: number; version: number }>();
  private readonly spare: number[] = [];

  constructor({ material, renderOrder, castShadow, receiveShadow }: Mesh) {
    this.mesh = new BatchedMesh(
      firstSlots,
      firstSlots * slot.vertices,
      firstSlots * slot.corners,
      material as Material,
    );
    Object.assign(this.mesh, { renderOrder, castShadow, receiveShadow, frustumCulled: false });
  }

  show(plies: readonly Mesh[]): void {
    const { mesh, slots, spare } = this;
    for (const [ply, { id }] of slots) {
      if (plies.includes(ply)) continue;
      mesh.setVisibleAt(id, false);
      slots.delete(ply);
      spare.push(id);
    }
    for (const ply of plies) {
      const [held, version] = [slots.get(ply), ply.geometry.index?.version ?? 0];
      if (held?.version !== version)
        slots.set(ply, { id: this.write(trimmed(ply.geometry), held?.id ?? spare.pop()), version });
    }
    mesh.visible = plies.length > 0;
  }

  private write(geometry: BufferGeometry, id: number | undefined): number {
    const { mesh } = this;
    if (id !== undefined) {
      mesh.setVisibleAt(id, true).setGeometryAt(id, geometry);
      return id;
    }
    if (mesh.instanceCount === mesh.maxInstanceCount) {
      const slots = 2 * mesh.maxInstanceCount;
      mesh.setInstanceCount(slots);
      mesh.setGeometrySize(slots * slot.vertices, slots * slot.corners);
    }
    return mesh.addInstance(mesh.addGeometry(geometry, slot.vertices, slot.corners));
  }
}

/** The same geometry, with only the triangles that it draws. */
function trimmed({ attributes, index, drawRange, boundingSphere }: BufferGeometry): BufferGeometry {
  const corners = new BufferAttribute((index?.array ?? new Uint16Array()).subarray(0, drawRange.count), 1);
  return Object.assign(new BufferGeometry().setIndex(corners), { attributes, boundingSphere });
}

/** The plants of several plots, as one mesh. */
function grove(stands: readonly [InstancedMesh, ...InstancedMesh[]]): InstancedMesh {
  const [{ geometry, material, castShadow, receiveShadow }] = stands;
  const count = stands.reduce((sum, stand) => sum + stand.count, 0);
  const mesh = Object.assign(new InstancedMesh(geometry, material, count), { castShadow, receiveShadow });
  const colors = (mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * count), 3));
  stands.reduce((first, { instanceMatrix, instanceColor, count }) => {
    mesh.instanceMatrix.set(instanceMatrix.array, 16 * first);
    colors.set(instanceColor?.array ?? [], 3 * first);
    return first + count;
  }, 0);
  return mesh;
}

/** Draws the meshes of all of a land's plots, in a draw call for each coat and for each part of each kind of plant. */
export class Quilt {
  readonly group = new Group();
  private readonly patchworks = new Map<string, Patchwork>();
  private readonly groves = new Map<BufferGeometry, { stands: Mesh[]; mesh: InstancedMesh }>();

  /** It copies only what differs from the last call. */
  show(meshes: readonly Mesh[]): void {
    const coats = new Map([...this.patchworks.keys()].map((coat) => [coat, [] as Mesh[]]));
    const plants = new Map<BufferGeometry, [InstancedMesh, ...InstancedMesh[]]>();
    for (const mesh of meshes) {
      if (mesh instanceof InstancedMesh) {
        plants.set(mesh.geometry as BufferGeometry, [
          mesh as InstancedMesh,
          ...(plants.get(mesh.geometry as BufferGeometry) ?? []),
        ]);
        continue;
      }
      const coat = `${mesh.renderOrder} ${(mesh.material as Material).uuid}`;
      coats.set(coat, [...(coats.get(coat) ?? []), mesh]);
      if (this.patchworks.has(coat)) continue;
      const patchwork = new Patchwork(mesh);
      this.patchworks.set(coat, patchwork);
      this.group.add(patchwork.mesh);
    }
    for (const [coat, plies] of coats) this.patchworks.get(coat)?.show(plies);
    this.plant(plants);
  }

  dispose(): void {
    for (const { mesh } of this.patchworks.values()) mesh.dispose();
    this.plant(new Map());
  }

  private plant(plants: ReadonlyMap<BufferGeometry, [InstancedMesh, ...InstancedMesh[]]>): void {
    for (const [kind, { stands, mesh }] of this.groves) {
      const now = plants.get(kind);
      if (now?.length === stands.length && now.every((stand, i) => stand === stands[i])) continue;
      mesh.removeFromParent().dispose();
      this.groves.delete(kind);
    }
    for (const [kind, stands] of plants) {
      if (this.groves.has(kind)) continue;
      const mesh = grove(stands);
      this.groves.set(kind, { stands, mesh });
      this.group.add(mesh);
    }
  }
}
