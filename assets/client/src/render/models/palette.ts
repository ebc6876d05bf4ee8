import { MeshLambertMaterial, MeshStandardMaterial, Texture, type BufferGeometry, type Material } from "three";
import { makeCuttable } from "../art/cut";

/** The materials of one model. They are lit as the rest of the world is: with nothing to reflect, metal would be black. */
export class Palette {
  private readonly made = new Map<string, Material>();

  /** Geometries get the same material only if they can be merged. `tangents` is whether the file gave this one any. */
  materialFor(source: Material, geometry: BufferGeometry, tangents: boolean): Material {
    const layout = Object.entries(geometry.attributes).map(([name, { itemSize }]) => `${name}:${itemSize}`);
    const key = [source.uuid, ...layout].join();
    let material = this.made.get(key);
    if (!material) {
      material = makeCuttable(source instanceof MeshStandardMaterial ? matte(source, tangents) : source.clone());
      this.made.set(key, material);
    }
    return material;
  }

  dispose(): void {
    for (const material of this.made.values()) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  }
}

function matte(source: MeshStandardMaterial, tangents: boolean): Material {
  const { color, map, emissive, emissiveMap, emissiveIntensity, normalMap, normalScale, aoMap, aoMapIntensity } =
    source;
  const { side, opacity, transparent, alphaTest, depthWrite, vertexColors, flatShading } = source;
  const material = new MeshLambertMaterial({
    ...{ color, map, emissive, emissiveMap, emissiveIntensity, normalMap, normalScale, aoMap, aoMapIntensity },
    ...{ side, opacity, transparent, alphaTest, depthWrite, vertexColors, flatShading },
  });
  // The file's tangents are not kept, and those that the shader derives point the other way.
  if (tangents) material.normalScale.y *= -1;
  return material;
}
