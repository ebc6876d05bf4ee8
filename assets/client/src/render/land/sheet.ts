import { sampleFields, sampleLength } from "../../core/ground";
import type { Terrain } from "../../core/level";
import { placeOf, type Plot } from "./plots";
import { plotSide } from "./triangles";

/** A survey has one more sample all round than its plot has vertices. */
const surveySide = plotSide + 2;

/** The vertices of a surface, x running fastest, and what lies at each. */
export class Sheet {
  readonly count = plotSide * plotSide;
  readonly positions = new Float32Array(this.count * 3);
  readonly normals = new Float32Array(this.count * 3);
  /** Texture coordinates, in metres. */
  readonly coordinates = new Float32Array(this.count * 2);
  /** The distance between vertices. */
  readonly pitch: number;

  constructor(
    private readonly survey: Float32Array,
    { column, row, stride }: Plot,
    { samplesX, samplesZ, cell }: Terrain,
  ) {
    this.pitch = stride * cell;
    for (let vertex = 0; vertex < this.count; vertex++) {
      const x = placeOf(column + (vertex % plotSide) * stride, samplesX, cell);
      const z = placeOf(row + Math.floor(vertex / plotSide) * stride, samplesZ, cell);
      const fall = (step: number) =>
        (this.read(vertex, "height", -step) - this.read(vertex, "height", step)) / (2 * this.pitch);
      const [alongX, alongZ] = [fall(1), fall(surveySide)];
      const up = 1 / Math.hypot(alongX, 1, alongZ);
      this.positions.set([x, this.read(vertex, "height"), z], vertex * 3);
      this.normals.set([alongX * up, up, alongZ * up], vertex * 3);
      this.coordinates.set([x, z], vertex * 2);
    }
  }

  /** A number of a vertex's sample, or of one that is some samples on in the survey. */
  read(vertex: number, field: keyof typeof sampleFields, on = 0): number {
    const sample = vertex + 2 * Math.floor(vertex / plotSide) + surveySide + 1 + on;
    return this.survey[sample * sampleLength + sampleFields[field]] ?? 0;
  }
}
