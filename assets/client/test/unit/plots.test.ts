import assert from "node:assert/strict";
import { test } from "node:test";
import { Random } from "../../src/render/art/random";
import { distanceTo, nameOf, seamsOf, sightRange, surfacesAround } from "../../src/render/land/plots";
import { shareDrawn, standsAround } from "../../src/render/land/stands";
import { plotSide, plotTriangles } from "../../src/render/land/triangles";
import { terrainOf } from "./grounds";

test("plots of every size join with no crack, overlap or triangle turned over", () => {
  const [random, cells] = [new Random("places"), 512];
  const terrain = terrainOf(cells, { cell: 0.5 });
  for (let place = 0; place < 12; place++) {
    const plots = surfacesAround(terrain, random.around(128), random.around(128), place % 2 === 0);
    const names = new Set(plots.map(nameOf));
    // An edge within a sound mesh is gone along once each way.
    const open = new Set<number>();
    let area = 0;
    for (const plot of plots) {
      const corners = plotTriangles(seamsOf(plot, (name) => names.has(name)));
      const x = (i: number) => plot.column + ((corners[i] ?? 0) % plotSide) * plot.stride;
      const z = (i: number) => plot.row + Math.floor((corners[i] ?? 0) / plotSide) * plot.stride;
      const edge = (from: number, to: number) => ((x(from) * 1024 + z(from)) * 1024 + x(to)) * 1024 + z(to);
      const onRim = (a: number, b: number) => [x, z].some((of) => of(a) === of(b) && of(a) % cells === 0);
      for (let i = 0; i < corners.length; i += 3) {
        area += Math.abs((z(i + 1) - z(i)) * (x(i + 2) - x(i)) - (x(i + 1) - x(i)) * (z(i + 2) - z(i))) / 2;
        for (let side = 0; side < 3; side++) {
          const [a, b] = [i + side, i + ((side + 1) % 3)];
          if (!open.delete(edge(b, a)) && !onRim(a, b)) open.add(edge(a, b));
        }
      }
    }
    assert.ok(new Set(plots.map(({ stride }) => stride)).size >= 3);
    assert.deepEqual([open.size, area], [0, cells * cells]);
  }
});

test("a 4 km terrain takes few plots, with every sample near by and none out of sight", () => {
  const [random, terrain] = [new Random("places"), terrainOf(4096, { grass: 400, trees: 10 })];
  for (let place = 0; place < 200; place++) {
    const [x, z, fine] = [random.around(2048), random.around(2048), place % 2 === 0];
    const [surfaces, stands] = [surfacesAround(terrain, x, z, fine), standsAround(terrain, x, z, fine)];
    assert.ok(surfaces.length <= 100 && stands.length <= 100, `${surfaces.length} and ${stands.length} plots`);
    for (const plot of [...surfaces, ...stands]) {
      const away = distanceTo(plot, terrain, x, z);
      assert.ok(away <= sightRange && (plot.stride === 1 || away >= (fine ? 51 : 32)));
    }
  }
});

test("low quality has fewer plants, and a terrain has none where it says so or its cells are vast", () => {
  const terrain = terrainOf(1024, { grass: 40, trees: 1 });
  assert.ok(standsAround(terrain, 0, 0, false).length < standsAround(terrain, 0, 0, true).length * 0.7);
  assert.deepEqual([shareDrawn(terrain, "grass", true), shareDrawn(terrain, "grass", false)], [1, 0.35]);
  assert.deepEqual(standsAround(terrainOf(64), 0, 0, true), []);
  assert.deepEqual(standsAround(terrainOf(4, { cell: 1000, grass: 40 }), 0, 0, true), []);
  assert.deepEqual(standsAround(terrain, 9000, 0, true), []);
});
