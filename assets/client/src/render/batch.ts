import { Color, DynamicDrawUsage, Group, InstancedMesh, Matrix4, type Object3D } from "three";
import { isOpaque, type MaterialName, type Materials } from "./art/materials";
import { ModelBuilder, type Model } from "./art/model";

/** Where batches are shown, and how. */
export interface Layer {
  parent: Object3D;
  materials: Materials;
  castShadows: boolean;
}

/** Ground is drawn after what stands on it, so that its hidden pixels are never shaded. */
const groundOrder: Partial<Record<MaterialName, number>> = { brick: 1, paving: 2, earth: 3, sand: 4, grass: 4 };

const white = new Color(1, 1, 1);

/** Any number of copies of a model, in one draw call for each of its materials. */
export class Batch {
  private readonly group = new Group();
  private meshes: InstancedMesh[] = [];
  private capacity = 0;
  private count = 0;

  constructor(
    private readonly layer: Layer,
    private readonly model: Model,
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
    for (const mesh of this.meshes) {
      mesh.setMatrixAt(this.count, placement);
      mesh.setColorAt(this.count, tint);
    }
    this.count++;
  }

  /** Shows the copies added since the last call, and returns how many there are. */
  finish(): number {
    const { count } = this;
    this.group.visible = count > 0;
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
    this.meshes = [...this.model].map(([name, geometry], index) => {
      const mesh = new InstancedMesh(geometry, this.layer.materials.get(name), this.capacity);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.setColorAt(0, white);
      mesh.frustumCulled = false;
      mesh.renderOrder = groundOrder[name] ?? 0;
      mesh.receiveShadow = isOpaque(name);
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
