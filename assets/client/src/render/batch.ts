import {
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  type BufferGeometry,
  type Material,
  type Object3D,
  type Plane,
} from "three";
import { isOpaque, type MaterialName, type Materials } from "./art/materials";
import { ModelBuilder } from "./art/model";

/** Where batches are shown, and how. */
export interface Layer {
  parent: Object3D;
  materials: Materials;
  castShadows: boolean;
  /** While set, only what is in front of it is drawn of the copies that are added. */
  cut?: Plane;
  /** While set, it takes the copies that are added into another room's coordinates. */
  carry?: Matrix4;
}

/** Ground is drawn after what stands on it, so that its hidden pixels are never shaded. */
const groundOrder: Partial<Record<MaterialName, number>> = { brick: 1, paving: 2, earth: 3, sand: 4, grass: 4 };

const white = new Color(1, 1, 1);
const carried = new Matrix4();

/** Any number of copies of a model, in one draw call for each of its materials. */
export class Batch {
  private readonly group = new Group();
  private meshes: InstancedMesh[] = [];
  private cuts = new InstancedBufferAttribute(new Float32Array(), 4);
  private capacity = 0;
  private count = 0;

  constructor(
    private readonly layer: Layer,
    private readonly model: ReadonlyMap<MaterialName | Material, BufferGeometry>,
  ) {
    layer.parent.add(this.group);
  }

  static drawn(layer: Layer, draw: (model: ModelBuilder) => void): Batch {
    const builder = new ModelBuilder();
    draw(builder);
    return new Batch(layer, builder.build());
  }

  /** Shows the model once, where it was drawn, for good. */
  fix(): this {
    this.add(new Matrix4());
    this.finish();
    return this;
  }

  /** Adds a copy to the next picture. */
  add(placement: Matrix4, tint = white): void {
    if (this.count === this.capacity) this.grow();
    const { cut, carry } = this.layer;
    if (cut) this.cuts.setXYZW(this.count, cut.normal.x, cut.normal.y, cut.normal.z, cut.constant);
    else this.cuts.setXYZW(this.count, 0, 0, 0, 1);
    const placed = carry ? carried.multiplyMatrices(carry, placement) : placement;
    for (const mesh of this.meshes) {
      mesh.setMatrixAt(this.count, placed);
      mesh.setColorAt(this.count, tint);
    }
    this.count++;
  }

  /** Shows the copies added since the last call, and returns how many there are. */
  finish(): number {
    const { count } = this;
    this.group.visible = count > 0;
    this.cuts.needsUpdate = true;
    for (const mesh of this.meshes) {
      mesh.count = count;
      mesh.castShadow = mesh.receiveShadow && this.layer.castShadows;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
    this.count = 0;
    return count;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const mesh of this.meshes) mesh.dispose();
    for (const geometry of this.model.values()) geometry.dispose();
  }

  private grow(): void {
    this.capacity = Math.max(1, this.capacity * 4);
    const outgrown = this.meshes;
    const cuts = new InstancedBufferAttribute(new Float32Array(this.capacity * 4), 4).setUsage(DynamicDrawUsage);
    this.cuts = cuts.set(this.cuts.array);
    this.meshes = [...this.model].map(([paint, geometry], index) => {
      // Only this frees the buffer of the outgrown cuts.
      if (outgrown.length > 0) geometry.dispose();
      geometry.setAttribute("cut", cuts);
      const named = typeof paint === "string";
      const mesh = new InstancedMesh(geometry, named ? this.layer.materials.get(paint) : paint, this.capacity);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.setColorAt(0, white);
      mesh.frustumCulled = false;
      mesh.renderOrder = named ? (groundOrder[paint] ?? 0) : 0;
      mesh.receiveShadow = named ? isOpaque(paint) : !paint.transparent;
      const before = outgrown[index];
      if (before?.instanceColor) {
        mesh.instanceMatrix.array.set(before.instanceMatrix.array);
        mesh.instanceColor?.array.set(before.instanceColor.array);
      }
      return mesh;
    });
    for (const mesh of outgrown) mesh.removeFromParent().dispose();
    for (const mesh of this.meshes) this.group.add(mesh);
  }
}
