import type { Mesh } from "three";
import type { Sea, Terrain } from "../../core/level";
import type { Materials } from "../art/materials";
import { waterMaterial } from "../water";
import { coatsOf } from "./coats";
import { Flora } from "./flora";
import type { Plot, Seams } from "./plots";
import { Sheet } from "./sheet";
import { shareDrawn } from "./stands";
import { Surface, type Flood } from "./surface";

/** What is drawn of one plot. */
export interface Piece {
  readonly meshes: Mesh[];
  stitch?(seams: Seams): void;
  dispose(): void;
}

/** Turns the surveys of one room's ground into meshes. */
export class Workshop {
  /** The clock that its water ripples by. */
  readonly seconds = { value: 0 };
  private readonly flora: Flora;
  private readonly flood: Flood | undefined;

  constructor(
    private readonly terrain: Terrain,
    sea: Sea | undefined,
    private readonly materials: Materials,
  ) {
    this.flora = new Flora(materials);
    this.flood = sea && { ...sea, material: waterMaterial(sea, this.seconds) };
  }

  make(plot: Plot, survey: Float32Array): Piece {
    const { terrain, materials, flood } = this;
    if (plot.kind === "surface") {
      const sheet = new Sheet(survey, plot, terrain);
      return new Surface(sheet, coatsOf(sheet, terrain, flood), materials, flood);
    }
    const share = shareDrawn(terrain, plot.kind === "grass" ? "grass" : "trees", materials.fine);
    const meshes = this.flora.grow(plot.kind, survey, share);
    return { meshes, dispose: () => meshes.forEach((mesh) => mesh.dispose()) };
  }

  dispose(): void {
    this.flora.dispose();
    this.flood?.material.dispose();
  }
}
