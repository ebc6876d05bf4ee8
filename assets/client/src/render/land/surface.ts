import { BufferAttribute, BufferGeometry, Mesh, Sphere, Vector3, Box3, type Material } from "three";
import type { Sea } from "../../core/level";
import { fray } from "../art/covering";
import type { Materials } from "../art/materials";
import { waterOrder } from "../water";
import type { Coat } from "./coats";
import { plotCells, type Seams } from "./plots";
import type { Sheet } from "./sheet";
import { plotTriangles } from "./triangles";

/** The ground is drawn after what stands on it, so that its hidden pixels are never shaded. */
const groundOrder = 5;

/** A sea, and the material of its water. */
export type Flood = Sea & { material: Material };

/** One mesh of a surface. `cover` says where it shows, as a coat's does. */
interface Ply {
  mesh: Mesh;
  cover: Float32Array;
  corners: BufferAttribute;
  opaque: boolean;
}

/** The meshes of one plot's ground: one for each coat, and one for its water. Each has only the triangles where it shows. */
export class Surface {
  private readonly plies: Ply[] = [];
  private readonly shared: Record<"position" | "normal" | "uv", BufferAttribute>;
  private readonly bounds: Sphere;
  private seams = "";

  constructor(
    private readonly sheet: Sheet,
    coats: readonly Coat[],
    materials: Pick<Materials, "covering">,
    flood: Flood | undefined,
  ) {
    const position = new BufferAttribute(sheet.positions, 3);
    this.shared = {
      position,
      normal: new BufferAttribute(sheet.normals, 3),
      uv: new BufferAttribute(sheet.coordinates, 2),
    };
    const box = new Box3().setFromBufferAttribute(position);
    if (flood && box.min.y < flood.level) {
      box.expandByPoint(new Vector3(box.min.x, flood.level, box.min.z));
    }
    this.bounds = box.getBoundingSphere(new Sphere());
    if (flood) this.addWater(flood);
    for (const coat of coats) this.addCoat(coat, materials);
  }

  get meshes(): Mesh[] {
    return this.plies.map(({ mesh }) => mesh);
  }

  /** Chooses its triangles, to meet its neighbours. */
  stitch(seams: Seams): void {
    if (this.seams === String(seams)) return;
    this.seams = String(seams);
    const all = plotTriangles(seams);
    const hidden = new Uint8Array(all.length / 3);
    for (const { mesh, cover, corners, opaque } of this.plies) {
      let count = 0;
      for (let i = 0; i < all.length; i += 3) {
        const [a, b, c] = [all[i] ?? 0, all[i + 1] ?? 0, all[i + 2] ?? 0];
        const [atA, atB, atC] = [cover[a] ?? 0, cover[b] ?? 0, cover[c] ?? 0];
        if (hidden[i / 3] || Math.max(atA, atB, atC) < 0.5 - fray) continue;
        if (opaque && Math.min(atA, atB, atC) > 0.5 + fray) hidden[i / 3] = 1;
        corners.setXYZ(count, a, b, c);
        count += 3;
      }
      mesh.geometry.setDrawRange(0, count);
      corners.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const { mesh } of this.plies) mesh.geometry.dispose();
  }

  private addWater({ level, material }: Flood): void {
    const cover = this.coverBy((vertex) => Number(this.sheet.read(vertex, "height") < level));
    if (cover) this.addPly(material, cover, false).renderOrder = waterOrder;
  }

  private addCoat(coat: Coat, materials: Pick<Materials, "covering">): void {
    const cover = this.coverBy((vertex) => coat.cover(vertex));
    if (!cover) return;
    const colors = new Float32Array(cover.length * 3);
    for (let vertex = 0; vertex < cover.length; vertex++) coat.tint(vertex).toArray(colors, vertex * 3);
    const mesh = this.addPly(materials.covering(coat.material), cover, true);
    mesh.geometry
      .setAttribute("color", new BufferAttribute(colors, 3))
      .setAttribute("cover", new BufferAttribute(cover, 1));
    mesh.renderOrder = groundOrder + coat.depth;
    mesh.castShadow = mesh.receiveShadow = true;
  }

  /** Returns nothing for what shows nowhere. */
  private coverBy(cover: Coat["cover"]): Float32Array | undefined {
    const covers = new Float32Array(this.sheet.count).map((_, vertex) => cover(vertex));
    return covers.some((value) => value >= 0.5 - fray) ? covers : undefined;
  }

  private addPly(material: Material, cover: Float32Array, opaque: boolean): Mesh {
    const corners = new BufferAttribute(new Uint16Array(plotCells * plotCells * 6), 1);
    const geometry = new BufferGeometry().setIndex(corners);
    for (const [name, attribute] of Object.entries(this.shared)) geometry.setAttribute(name, attribute);
    geometry.boundingSphere = this.bounds;
    const mesh = new Mesh(geometry, material);
    this.plies.push({ mesh, cover, corners, opaque });
    return mesh;
  }
}
