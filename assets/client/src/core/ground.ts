/** The first column and row of some samples, and the last. */
export type Rectangle = readonly [number, number, number, number];

/** A square of a terrain's cells, counted from its lowest x and z, of which every `stride`th sample is wanted. */
export interface Square {
  column: number;
  row: number;
  cells: number;
  stride: number;
}

export type Subject = "surface" | "grass" | "trees";

/** Reads the ground of a room, named by its handle. Only the Go client knows a terrain's recipe. */
export interface Surveyor {
  /** The result is the caller's to keep. netcode/browser/internal/page/ground.go states its layout. */
  survey(room: number, subject: Subject, square: Square): Float32Array;
  height(room: number, x: number, z: number): number;
}

/** Where each number is in a sample of the surface, and in a plant. */
export const sampleFields = {
  height: 0,
  roadEdge: 1,
  bed: 2,
  shoulder: 3,
  paint: 4,
  bare: 5,
  roadMaterial: 6,
  paintMaterial: 7,
};
export const [sampleLength, plantLength] = [8, 4];

/** With more changes than this waiting, as in a hidden tab, all of the ground counts as changed. */
const maxChanges = 256;
const everywhere: Rectangle = [0, 0, Infinity, Infinity];

/** One room's ground, as of the last frame. */
export class Ground {
  /** How many brushes have been put on it. */
  version = 0;
  private changes: Rectangle[] = [];

  constructor(
    private readonly surveyor: Surveyor,
    private readonly room: number,
  ) {}

  /** The height that is driven on, or -Infinity beyond the edge. */
  heightAt(x: number, z: number): number {
    return this.surveyor.height(this.room, x, z);
  }

  survey(subject: Subject, square: Square): Float32Array {
    return this.surveyor.survey(this.room, subject, square);
  }

  change(version: number, changed: readonly Rectangle[]): void {
    this.version = version;
    this.changes = this.changes.length + changed.length > maxChanges ? [everywhere] : [...this.changes, ...changed];
  }

  /** Where it has changed since the last call. */
  takeChanges(): Rectangle[] {
    return this.changes.splice(0);
  }
}
