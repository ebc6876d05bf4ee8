import {
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  Plane,
  Vector3,
  type Box3,
  type BufferGeometry,
  type Material,
  type Object3D,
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
const uncut = new Plane(new Vector3(), 1);
const carried = new Matrix4();
const unseen = new MeshBasicMaterial({ colorWrite: false, depthWrite: false });

/** Signs and sprites are flat, and cast none. */
const castsSolidShadow = (paint: Paint) =>
  typeof paint === "string" && isOpaque(paint) && !/^s(ign|prite) /.test(paint);

const attributeOf = (copies: number, size: number) =>
  new InstancedBufferAttribute(new Float32Array(copies * size), size).setUsage(DynamicDrawUsage);

/** Any number of copies of a model, in one draw call for each of its materials, and one for their shadows. */
export class Batch {
  private readonly group = new Group();
  private meshes: InstancedMesh[] = [];
  private casters: InstancedMesh[] = [];
  /** Only a model with several solid materials has one, from when it first casts a shadow. */
  private silhouette: { shape: BufferGeometry; mesh?: Silhouette } | undefined;
  /** The meshes share these. */
  private placements = attributeOf(0, 16);
  private tints = attributeOf(0, 3);
  private cuts = attributeOf(0, 4);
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
    const { cut = uncut, carry } = this.layer;
    const at = this.count++;
    // three.js's setters are slow here, since they meet every kind of array.
    const { elements } = carry ? carried.multiplyMatrices(carry, placement) : placement;
    const placements = this.placements.array;
    for (let i = 0; i < 16; i++) placements[16 * at + i] = elements[i] ?? 0;
    const tints = this.tints.array;
    tints[3 * at] = tint.r;
    tints[3 * at + 1] = tint.g;
    tints[3 * at + 2] = tint.b;
    const cuts = this.cuts.array;
    cuts[4 * at] = cut.normal.x;
    cuts[4 * at + 1] = cut.normal.y;
    cuts[4 * at + 2] = cut.normal.z;
    cuts[4 * at + 3] = cut.constant;
  }

  /** Shows the copies added since the last call, and returns how many there are. */
  finish(): number {
    const { count, meshes, layer } = this;
    this.count = 0;
    this.group.visible = count > 0;
    if (count === 0) return count;
    this.placements.needsUpdate = this.tints.needsUpdate = this.cuts.needsUpdate = true;
    const outline = layer.castShadows ? this.outline() : this.silhouette?.mesh;
    for (const mesh of outline ? [...meshes, outline] : meshes) {
      mesh.count = count;
      mesh.castShadow = layer.castShadows && this.casters.includes(mesh);
      mesh.frustumCulled = count <= maxCulled && !mesh.name.startsWith("sprite ");
      if (mesh.frustumCulled) mesh.computeBoundingSphere();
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
    const grown = ({ itemSize, array }: InstancedBufferAttribute) => attributeOf(capacity, itemSize).set(array);
    [this.placements, this.tints, this.cuts] = [grown(this.placements), grown(this.tints), grown(this.cuts)];
    const shared = { instanceMatrix: this.placements, instanceColor: this.tints };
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
