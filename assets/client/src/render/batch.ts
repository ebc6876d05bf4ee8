import {
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  type Box3,
  type BufferGeometry,
  type Material,
  type Object3D,
  type Plane,
} from "three";
import { isOpaque, type MaterialName, type Materials } from "./art/materials";
import { ModelBuilder } from "./art/model";
import { cullByClusters, Silhouette, silhouetteOf, trimLayer } from "./culling";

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

type Paint = MaterialName | Material;

/** Ground is drawn after what stands on it, so that its hidden pixels are never shaded. */
const groundOrder: Partial<Record<MaterialName, number>> = { brick: 1, paving: 2, earth: 3, sand: 4, grass: 4 };
/** More copies than this are not worth finding the bounds of, in every frame. */
const maxCulled = 24;

const white = new Color(1, 1, 1);
const carried = new Matrix4();
const unseen = new MeshBasicMaterial({ colorWrite: false, depthWrite: false });

/** Signs and sprites are flat, and cast none. */
const castsSolidShadow = (paint: Paint) =>
  typeof paint === "string" && isOpaque(paint) && !/^s(ign|prite) /.test(paint);

/** Any number of copies of a model, in one draw call for each of its materials, and one for their shadows. */
export class Batch {
  private readonly group = new Group();
  private meshes: InstancedMesh[] = [];
  private casters: InstancedMesh[] = [];
  /** Only a model with several solid materials has one, from when it first casts a shadow. */
  private silhouette: { shape: BufferGeometry; mesh?: Silhouette } | undefined;
  private cuts = new InstancedBufferAttribute(new Float32Array(), 4);
  private capacity = 0;
  private count = 0;

  constructor(
    private readonly layer: Layer,
    private readonly model: ReadonlyMap<Paint, BufferGeometry>,
  ) {
    layer.parent.add(this.group);
    this.use(1);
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
    for (const mesh of this.meshes) {
      const clusters = mesh.geometry.userData.clusters as Box3[] | undefined;
      if (clusters) cullByClusters(mesh, clusters);
    }
    return this;
  }

  /** Adds a copy to the next picture. */
  add(placement: Matrix4, tint = white): void {
    if (this.count === this.capacity) this.grow();
    const { cut, carry } = this.layer;
    if (cut) this.cuts.setXYZW(this.count, cut.normal.x, cut.normal.y, cut.normal.z, cut.constant);
    else this.cuts.setXYZW(this.count, 0, 0, 0, 1);
    // The meshes share these.
    this.meshes[0]?.setMatrixAt(this.count, carry ? carried.multiplyMatrices(carry, placement) : placement);
    this.meshes[0]?.setColorAt(this.count, tint);
    this.count++;
  }

  /** Shows the copies added since the last call, and returns how many there are. */
  finish(): number {
    const { count, meshes, layer } = this;
    this.count = 0;
    this.group.visible = count > 0;
    if (count === 0) return count;
    for (const attribute of [this.cuts, meshes[0]?.instanceMatrix, meshes[0]?.instanceColor]) {
      if (attribute) attribute.needsUpdate = true;
    }
    const outline = layer.castShadows ? this.outline() : this.silhouette?.mesh;
    for (const mesh of outline ? [...meshes, outline] : meshes) {
      const frustumCulled = count <= maxCulled && !mesh.name.startsWith("sprite ");
      Object.assign(mesh, { count, frustumCulled, castShadow: layer.castShadows && this.casters.includes(mesh) });
      if (frustumCulled) mesh.computeBoundingSphere();
    }
    if (outline) outline.visible = layer.castShadows;
    return count;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const mesh of [...this.meshes, this.silhouette?.mesh]) mesh?.dispose();
    for (const geometry of [...this.model.values(), this.silhouette?.shape]) geometry?.dispose();
    this.use(-1);
  }

  private use(change: 1 | -1): void {
    for (const paint of this.model.keys()) if (typeof paint === "string") this.layer.materials.use(paint, change);
  }

  /** Has one mesh cast for several. A model's own materials, which are unnamed, may have holes, and cast for themselves. */
  private outline(): Silhouette | undefined {
    const [first, second] = this.casters;
    if (!first?.name || !second) return this.silhouette?.mesh;
    this.silhouette ??= { shape: silhouetteOf(this.casters.map(({ geometry }) => geometry)) };
    const mesh = Object.assign(new Silhouette(this.silhouette.shape, unseen, 0), {
      instanceMatrix: first.instanceMatrix,
    });
    this.casters = [mesh];
    this.group.add(mesh);
    return (this.silhouette.mesh = mesh);
  }

  private grow(): void {
    this.capacity = Math.max(1, this.capacity * 4);
    const [outgrown, { capacity, silhouette }] = [this.meshes, this];
    const grown = (before: InstancedBufferAttribute | null | undefined, size: number) =>
      new InstancedBufferAttribute(new Float32Array(capacity * size), size)
        .setUsage(DynamicDrawUsage)
        .set(before?.array ?? []);
    const shared = {
      instanceMatrix: grown(outgrown[0]?.instanceMatrix, 16),
      instanceColor: grown(outgrown[0]?.instanceColor, 3),
    };
    this.cuts = grown(this.cuts, 4);
    this.casters = [];
    this.meshes = [...this.model].map(([paint, geometry]) => {
      // Only this frees the buffer of the outgrown cuts.
      if (outgrown.length > 0) geometry.dispose();
      geometry.setAttribute("cut", this.cuts);
      const named = typeof paint === "string";
      const mesh = Object.assign(
        new InstancedMesh(geometry, named ? this.layer.materials.get(paint) : paint, 0),
        shared,
      );
      mesh.name = named ? paint : "";
      if (/^(halo|shade|sign )/.test(mesh.name)) mesh.layers.set(trimLayer);
      mesh.renderOrder = named ? (groundOrder[paint] ?? 0) : 0;
      mesh.receiveShadow = named ? isOpaque(paint) : !paint.transparent;
      if (named ? castsSolidShadow(paint) : mesh.receiveShadow) this.casters.push(mesh);
      return mesh;
    });
    for (const mesh of [...outgrown, silhouette?.mesh]) mesh?.removeFromParent().dispose();
    if (silhouette) delete silhouette.mesh;
    for (const mesh of this.meshes) this.group.add(mesh);
  }
}
