import type { Rectangle, Square } from "../../core/ground";
import type { Terrain } from "../../core/level";

/** A square of the terrain that is drawn as one piece: its surface, or its plants. */
export interface Plot extends Square {
  kind: "surface" | "grass" | "trees" | "far trees";
}

/** A surface is drawn as this many cells a side, however wide it is. */
export const plotCells = 32;

/** How many of a plot's cells lie along one of its neighbour's: on its sides of low z, high z, low x and high x. */
export type Seams = readonly [number, number, number, number];

/** A plot is quartered within this share of its width, so every sample within 51 cells, or 32, is drawn. */
const splitWithin = { fine: 0.8, coarse: 0.5 };
/** Nothing is drawn further away than this, in metres. It is inside the sky, and deep in the haze. */
export const sightRange = 450;

/** Where a sample is, along x or z. Those beyond the terrain's edge are on it. */
export function placeOf(sample: number, samples: number, cell: number): number {
  return (Math.min(sample, samples - 1) - (samples - 1) / 2) * cell;
}

export function nameOf({ kind, column, row, cells }: Omit<Plot, "stride">): string {
  return `${kind} ${column},${row}+${cells}`;
}

/** How far a place is from the nearest point of a square, in metres. */
export function distanceTo(
  { column, row, cells }: Square,
  { samplesX, samplesZ, cell }: Terrain,
  x: number,
  z: number,
): number {
  const [u, v] = [x / cell + (samplesX - 1) / 2 - column, z / cell + (samplesZ - 1) / 2 - row];
  return Math.hypot(Math.max(0, -u, u - cells), Math.max(0, -v, v - cells)) * cell;
}

/** The surfaces to draw from a place, which tile the ground in sight. Their number grows only with the log of its size. */
export function surfacesAround(terrain: Terrain, x: number, z: number, fine: boolean): Plot[] {
  const { samplesX, samplesZ, cell } = terrain;
  const share = fine ? splitWithin.fine : splitWithin.coarse;
  const plots: Plot[] = [];
  const visit = (column: number, row: number, stride: number) => {
    const width = stride * plotCells;
    const plot = { kind: "surface", column, row, cells: width, stride } as const;
    const away = distanceTo(plot, terrain, x, z);
    if (column >= samplesX - 1 || row >= samplesZ - 1 || away > sightRange) return;
    if (stride === 1 || away >= width * cell * share) plots.push(plot);
    else for (const down of [0, width / 2]) for (const on of [0, width / 2]) visit(column + on, row + down, stride / 2);
  };
  visit(0, 0, 2 ** Math.max(0, Math.ceil(Math.log2((Math.max(samplesX, samplesZ) - 1) / plotCells))));
  return plots;
}

/** How a plot must meet its neighbours. `has` says whether a plot of some name is drawn. */
export function seamsOf({ column, row, stride }: Plot, has: (name: string) => boolean): Seams {
  const ratioAt = (u: number, v: number) => {
    for (let ratio = 2; ratio <= plotCells; ratio *= 2) {
      const width = stride * ratio * plotCells;
      const corner = (sample: number) => Math.floor(sample / width) * width;
      if (has(nameOf({ kind: "surface", column: corner(u), row: corner(v), cells: width }))) return ratio;
    }
    return 1;
  };
  const width = stride * plotCells;
  return [
    ratioAt(column, row - 1),
    ratioAt(column, row + width),
    ratioAt(column - 1, row),
    ratioAt(column + width, row),
  ];
}

/** Whether a plot is drawn from any of some samples. Its normals reach one step beyond it. */
export function touches({ column, row, cells, stride }: Plot, changed: Rectangle): boolean {
  const overlaps = (start: number, from: number, to: number) => from <= start + cells + stride && to >= start - stride;
  return overlaps(column, changed[0], changed[2]) && overlaps(row, changed[1], changed[3]);
}
