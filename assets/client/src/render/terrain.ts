import { BufferAttribute, BufferGeometry, Color } from "three";
import type { Sea, Terrain } from "../core/level";
import { materialNamed } from "./art/materials";
import { colorBy, type Model } from "./art/model";
import { splitAtBeach } from "./beach";

/** The height of the ground, or -Infinity beyond its edge. Cells split from their lowest x and z to their highest. */
export function heightAt({ samplesX, samplesZ, cell, heights }: Terrain, x: number, z: number): number {
  const [u, v] = [x / cell + (samplesX - 1) / 2, z / cell + (samplesZ - 1) / 2];
  if (u < 0 || v < 0 || u > samplesX - 1 || v > samplesZ - 1) return -Infinity;
  const [column, row] = [Math.min(Math.floor(u), samplesX - 2), Math.min(Math.floor(v), samplesZ - 2)];
  const [across, along] = [u - column, v - row];
  const corner = (dx: number, dz: number) => heights[(row + dz) * samplesX + column + dx] ?? 0;
  const between = across > along ? corner(1, 0) : corner(0, 1);
  return (
    corner(0, 0) +
    (between - corner(0, 0)) * Math.max(across, along) +
    (corner(1, 1) - between) * Math.min(across, along)
  );
}

/** The ground, with the triangles that travelers stand on. Grass gives way to sand at the water. */
export function terrainModel(terrain: Terrain, sea?: Sea): Model {
  const { cell, heights, look } = terrain;
  const [width, depth] = [(terrain.samplesX - 1) * cell, (terrain.samplesZ - 1) * cell];
  const [columns, rows] = heights.length > 0 ? [terrain.samplesX, terrain.samplesZ] : [2, 2];
  const positions = new Float32Array(columns * rows * 3);
  const coordinates = new Float32Array(columns * rows * 2);
  const triangles = new Uint32Array((columns - 1) * (rows - 1) * 6);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const i = row * columns + column;
      const [x, z] = [(column / (columns - 1) - 0.5) * width, (row / (rows - 1) - 0.5) * depth];
      positions.set([x, heights[i] ?? 0, z], i * 3);
      coordinates.set([x, z], i * 2);
      const opposite = i + columns + 1;
      if (row < rows - 1 && column < columns - 1)
        triangles.set([i, i + columns, opposite, i, opposite, i + 1], (i - row) * 6);
    }
  }
  const ground = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("uv", new BufferAttribute(coordinates, 2))
    .setIndex(new BufferAttribute(triangles, 1));
  ground.computeVertexNormals();
  const tint = new Color(look.color);
  const material = materialNamed(look.material, "grass");
  if (sea && material === "grass") return splitAtBeach(ground, tint, sea);
  return new Map([[material, colorBy(ground, () => tint)]]);
}
