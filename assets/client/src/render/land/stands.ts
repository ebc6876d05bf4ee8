import type { Terrain } from "../../core/level";
import { distanceTo, type Plot } from "./plots";

/** How plants are drawn: in squares about `metres` wide, up to `range` away, and at most `most` on 100 m². */
interface Growth {
  metres: number;
  range: number;
  most: number;
}

const growths: Record<"fine" | "coarse", Record<"grass" | "trees", Growth>> = {
  fine: { grass: { metres: 32, range: 44, most: 200 }, trees: { metres: 64, range: 280, most: 3 } },
  coarse: { grass: { metres: 32, range: 20, most: 14 }, trees: { metres: 64, range: 190, most: 0.4 } },
};
/** Trees have their full shape in the squares within this many metres. */
const treesNear = { fine: 56, coarse: 8 };
/** A square is at least a cell. Where cells are so large that it would hold more plants than this, it has none. */
const maxPlants = 50_000;

/** The squares of grass and trees to draw from a place. */
export function standsAround(terrain: Terrain, x: number, z: number, fine: boolean): Plot[] {
  const { samplesX, samplesZ, cell } = terrain;
  const quality = fine ? "fine" : "coarse";
  const plots: Plot[] = [];
  for (const kind of ["grass", "trees"] as const) {
    const { metres, range } = growths[quality][kind];
    const cells = Math.ceil(metres / cell);
    if (terrain[kind] === 0 || (terrain[kind] * (cells * cell) ** 2) / 100 > maxPlants) continue;
    const starts = (centre: number, samples: number) => {
      const squareAt = (place: number) => Math.floor((place / cell + (samples - 1) / 2) / cells);
      const first = Math.max(0, squareAt(centre - range));
      const last = Math.min(Math.ceil((samples - 1) / cells) - 1, squareAt(centre + range));
      return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * cells);
    };
    for (const row of starts(z, samplesZ)) {
      for (const column of starts(x, samplesX)) {
        const square = { column, row, cells, stride: 1 };
        const away = distanceTo(square, terrain, x, z);
        if (away <= range)
          plots.push({ ...square, kind: kind === "trees" && away > treesNear[quality] ? "far trees" : kind });
      }
    }
  }
  return plots;
}

/** The share of a terrain's grass or trees that is drawn. */
export function shareDrawn(terrain: Terrain, kind: "grass" | "trees", fine: boolean): number {
  return Math.min(1, growths[fine ? "fine" : "coarse"][kind].most / terrain[kind]);
}
