import {
  AdditiveBlending,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshMatcapMaterial,
  MeshPhongMaterial,
  MultiplyBlending,
  type Material,
} from "three";
import { paintRings, paintTexture } from "./canvas";
import { makeCovering } from "./covering";
import { makeCuttable } from "./cut";
import { isPicture, makePicture, type LoadImage, type PictureName } from "./pictures";
import { isSurface, paintSurface, type SurfaceName } from "./surfaces";

/**
 * The materials that worlds name, and a few for props: `matte` is plain paint, `flame` shines
 * by itself, `halo` adds light around it, and `shade` darkens the ground beneath something.
 */
export type MaterialName = SurfaceName | "brass" | "matte" | "flame" | "halo" | "shade" | PictureName;

/** The material that a world names, or `fallback` if it names none that is known. */
export function materialNamed(name: string, fallback: MaterialName): MaterialName {
  return name === "brass" || isSurface(name) ? name : fallback;
}

/** Whether a material is a solid's, so that it casts and takes shadows. */
export function isOpaque(name: MaterialName): boolean {
  return name !== "shade" && name !== "halo" && name !== "flame";
}

/** Makes each material on first use. All rooms share them, and only pictures are ever freed. */
export class Materials {
  private readonly made = new Map<string, Material>();
  /** How many batches have each picture. */
  private readonly users = new Map<PictureName, number>();
  loadImage: LoadImage = () => Promise.resolve(undefined);

  /** With `fine`, surfaces get relief and stay sharp at a slant. */
  constructor(public fine: boolean) {}

  get(name: MaterialName): Material {
    let material = this.made.get(name);
    if (!material) {
      material = isPicture(name) ? makePicture(name, this.loadImage) : makeCuttable(this.make(name));
      material.vertexColors = true;
      this.made.set(name, material);
    }
    return material;
  }

  /** The same material, as one of the layers of the ground. */
  covering(name: MaterialName): Material {
    let material = this.made.get(`${name} covering`);
    if (!material) this.made.set(`${name} covering`, (material = makeCovering(makeCuttable(this.get(name).clone()))));
    return material;
  }

  /** Counts a user of a material that has come, or one that has gone. */
  use(name: MaterialName, change: 1 | -1): void {
    if (!isPicture(name)) return;
    const users = (this.users.get(name) ?? 0) + change;
    this.users.set(name, users);
    if (users > 0) return;
    this.made.get(name)?.dispose();
    this.made.delete(name);
    this.users.delete(name);
  }

  /** Gives relief and sharpness, or gives them up for speed. */
  refine(fine: boolean): void {
    this.fine = fine;
    for (const [name, material] of this.made) {
      if (isPicture(name) || !(material instanceof MeshLambertMaterial) || !material.map) continue;
      material.bumpMap = fine ? material.map : null;
      material.map.anisotropy = fine ? 8 : 1;
      material.needsUpdate = material.map.needsUpdate = true;
    }
  }

  private make(name: Exclude<MaterialName, PictureName>): Material {
    if (isSurface(name)) return this.surface(name);
    const overlay = { transparent: true, depthWrite: false, fog: false, toneMapped: false };
    switch (name) {
      case "brass":
        return new MeshMatcapMaterial({ matcap: paintTexture(128, paintBrass) });
      case "matte":
        return new MeshLambertMaterial();
      case "flame":
        return new MeshBasicMaterial({ toneMapped: false });
      case "halo":
        return new MeshBasicMaterial({ ...overlay, blending: AdditiveBlending });
      case "shade":
        return new MeshBasicMaterial({ ...overlay, blending: MultiplyBlending, premultipliedAlpha: true });
    }
  }

  private surface(name: SurfaceName): Material {
    const map = paintSurface(name);
    if (this.fine) map.anisotropy = 8;
    if (name === "iron") return new MeshPhongMaterial({ map, specular: 0x55524a, shininess: 40 });
    return new MeshLambertMaterial({ map, bumpMap: this.fine ? map : null, bumpScale: 1.2 });
  }
}

/** A polished brass ball. Looking colours up in it reads as metal, with no reflections to compute. */
function paintBrass(pen: CanvasRenderingContext2D): void {
  paintRings(pen, 0.38, 0.28, [
    [0, "#fffbe0"],
    [0.14, "#ffe591"],
    [0.4, "#d9a238"],
    [0.68, "#8a5a18"],
    [0.86, "#b9822c"],
    [1, "#f0cb74"],
  ]);
}
