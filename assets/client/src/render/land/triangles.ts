import { plotCells, type Seams } from "./plots";

/** How many vertices a plot has along a side. */
export const plotSide = plotCells + 1;

/** By their seams, of which there are a few dozen kinds. */
const made = new Map<string, Uint16Array>();

/**
 * A plot's triangles, as the corners of each. Cells split from their lowest x and z to their highest, as the collision's
 * do. Along a seam only the vertices that the coarser neighbour has are used, so the two share their edges exactly.
 */
export function plotTriangles(seams: Seams): Uint16Array {
  const triangles = made.get(String(seams)) ?? triangulate(seams);
  made.set(String(seams), triangles);
  return triangles;
}

function triangulate([lowZ, highZ, lowX, highX]: Seams): Uint16Array {
  // Opposite sides snap opposite ways. Each then runs with the cells' diagonals, and turns no triangle over.
  const vertex = (x: number, z: number) => {
    const column = z === 0 ? x - (x % lowZ) : z === plotCells ? Math.ceil(x / highZ) * highZ : x;
    const row = x === 0 ? z - (z % lowX) : x === plotCells ? Math.ceil(z / highX) * highX : z;
    return row * plotSide + column;
  };
  const corners: number[] = [];
  const add = (a: number, b: number, c: number) => a !== b && b !== c && c !== a && corners.push(a, b, c);
  // But not in the two corners that no diagonal meets. If both their sides are seams, the cell splits the other way.
  const last = plotCells - 1;
  const crossed = (x: number, z: number) =>
    (x === last && z === 0 && Math.min(lowZ, highX) > 1) || (x === 0 && z === last && Math.min(highZ, lowX) > 1);
  for (let z = 0; z < plotCells; z++) {
    for (let x = 0; x < plotCells; x++) {
      const [a, b, c, d] = [vertex(x, z), vertex(x, z + 1), vertex(x + 1, z + 1), vertex(x + 1, z)];
      add(a, b, crossed(x, z) ? d : c);
      add(crossed(x, z) ? b : a, c, d);
    }
  }
  return Uint16Array.from(corners);
}
