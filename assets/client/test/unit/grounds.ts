// Ground made from formulas, in place of the wasm's.
import { MeshBasicMaterial } from "three";
import { Ground, sampleFields, sampleLength, type Square, type Subject, type Surveyor } from "../../src/core/ground";
import type { Terrain } from "../../src/core/level";
import { Materials } from "../../src/render/art/materials";
import { placeOf } from "../../src/render/land/plots";
import { plainLook } from "./fixtures";

export type Sample = Partial<typeof sampleFields>;

export function terrainOf(cells: number, changes: Partial<Terrain> = {}): Terrain {
  const materials = ["stone", "brick", "earth"];
  return {
    samplesX: cells + 1,
    samplesZ: cells + 1,
    cell: 1,
    look: plainLook,
    materials,
    grass: 0,
    trees: 0,
    ...changes,
  };
}

export const bumps = (x: number, z: number) => 3 * Math.sin(x * 0.37) * Math.cos(z * 0.53) + x * 0.05;

/** Materials with only their names, since painting a texture needs a browser. */
export function plainMaterials(fine = false): Materials {
  const named = (name: string) => new MeshBasicMaterial({ name });
  return Object.assign(new Materials(fine), { get: named, covering: named });
}

/** A ground of samples, with a plant in the middle of every square. */
export class Field implements Surveyor {
  readonly ground = new Ground(this, 1);
  surveys = 0;

  constructor(
    readonly terrain: Terrain,
    public sampleAt: (x: number, z: number) => Sample,
  ) {}

  height(_: number, x: number, z: number): number {
    const { samplesX, cell } = this.terrain;
    const inside = Math.max(Math.abs(x), Math.abs(z)) <= ((samplesX - 1) * cell) / 2;
    return inside ? (this.sampleAt(x, z).height ?? 0) : -Infinity;
  }

  survey(room: number, subject: Subject, { column, row, cells, stride }: Square): Float32Array {
    this.surveys++;
    const { samplesX, samplesZ, cell } = this.terrain;
    const at = (u: number, v: number) =>
      [placeOf(Math.max(0, column + u), samplesX, cell), placeOf(Math.max(0, row + v), samplesZ, cell)] as const;
    if (subject !== "surface") {
      const [x, z] = at(cells / 2, cells / 2);
      return Float32Array.of(x, this.height(room, x, z), z, 0);
    }
    const side = cells / stride + 3;
    const survey = new Float32Array(side * side * sampleLength);
    for (let i = 0; i < side * side; i++) {
      const sample = {
        roadEdge: 16,
        ...this.sampleAt(...at(((i % side) - 1) * stride, (Math.floor(i / side) - 1) * stride)),
      };
      for (const [field, value] of Object.entries(sample))
        survey[i * sampleLength + sampleFields[field as keyof Sample]] = value;
    }
    return survey;
  }

  /** Lowers the ground by a metre within a square, and says so. */
  dig(x: number, z: number, reach: number): void {
    const before = this.sampleAt;
    this.sampleAt = (u, v) => {
      const sample = before(u, v);
      return { ...sample, height: (sample.height ?? 0) - Number(Math.max(Math.abs(u - x), Math.abs(v - z)) < reach) };
    };
    const half = (this.terrain.samplesX - 1) / 2;
    this.ground.change(this.ground.version + 1, [
      [half + x - reach, half + z - reach, half + x + reach, half + z + reach],
    ]);
  }
}

export const noGround: Surveyor = { survey: () => new Float32Array(), height: () => -Infinity };
