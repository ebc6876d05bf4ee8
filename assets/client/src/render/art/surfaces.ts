import { RepeatWrapping, type Texture } from "three";
import { paintTexture } from "./canvas";
import { courses, flecks, wash, type Painter } from "./patterns";
import { Random } from "./random";

interface Surface {
  /** The side of one repeat. */
  metres: number;
  pixels: number;
  layers: Painter[];
}

const weathering = [
  flecks(160, 0.07, 0.045, ["#5b4a2a09", "#fff4d80c", "#5d6b3008"], 1.5),
  flecks(2500, 0.004, 0.003, ["#40301814", "#fffbe818"], 1.5),
];
const grain = flecks(700, 0.22, 0.003, ["#4a22101f", "#ffd9a01c", "#6b301418"], 0.012);

const surfaces = {
  stone: {
    metres: 3.6,
    pixels: 512,
    layers: [
      wash("#94866c"),
      courses({
        rows: 9,
        columns: 5,
        uneven: 0.3,
        joint: 0.005,
        rounding: 0.012,
        palette: ["#cdbf9f", "#c4b595", "#d6c8a8", "#bdb194", "#cfba94"],
      }),
      ...weathering,
    ],
  },
  paving: {
    metres: 6,
    pixels: 1024,
    layers: [
      wash("#8a8668"),
      courses({
        rows: 10,
        columns: 7,
        uneven: 0.32,
        joint: 0.004,
        rounding: 0.012,
        palette: ["#c2b79c", "#b9af96", "#c9bda0", "#b3ab95", "#c4b394"],
      }),
      ...weathering,
    ],
  },
  brick: {
    metres: 2.5,
    pixels: 512,
    layers: [
      wash("#85735a"),
      courses({
        rows: 14,
        columns: 8,
        uneven: 0.12,
        joint: 0.007,
        rounding: 0.016,
        palette: ["#c6a880", "#bb9c77", "#cdb28a", "#b39c7e", "#c6a177"],
      }),
      ...weathering,
    ],
  },
  tile: {
    metres: 2.8,
    pixels: 256,
    layers: [
      wash("#62301e"),
      courses({
        rows: 8,
        columns: 10,
        uneven: 0,
        joint: 0.009,
        rounding: 0.028,
        palette: ["#b9603a", "#c46f42", "#aa5636", "#c97c4b"],
      }),
      ...weathering,
    ],
  },
  cedar: {
    metres: 1.6,
    pixels: 512,
    layers: [
      wash("#4d2a16"),
      courses({
        rows: 8,
        columns: 1,
        uneven: 0.5,
        joint: 0.004,
        rounding: 0,
        palette: ["#b87445", "#c2804d", "#ad6a3e", "#c58954"],
      }),
      grain,
    ],
  },
  timber: { metres: 1.4, pixels: 256, layers: [wash("#bb7947"), grain] },
  rock: { metres: 2.5, pixels: 256, layers: [wash("#d8ccb0"), ...weathering] },
  plaster: { metres: 5, pixels: 256, layers: [wash("#f3e7cc"), ...weathering] },
  bark: {
    metres: 1.5,
    pixels: 256,
    layers: [wash("#76624c"), flecks(500, 0.012, 0.14, ["#2e211540", "#b5a58830"], 0.08)],
  },
  grass: {
    metres: 5,
    pixels: 512,
    layers: [
      wash("#6d9140"),
      flecks(120, 0.11, 0.08, ["#a9b84a18", "#3c6b3418"], 1.5),
      flecks(5000, 0.002, 0.01, ["#b4c85c55", "#3d682f44"], 0.8),
      flecks(50, 0.004, 0.004, ["#fff6dc", "#f5cb55"]),
    ],
  },
  leaves: {
    metres: 2.6,
    pixels: 256,
    layers: [wash("#5f8f3c"), flecks(1100, 0.034, 0.018, ["#8fb54cb0", "#487a36a0", "#74a244b0", "#a6c25880"], 1.5)],
  },
  earth: {
    metres: 3,
    pixels: 256,
    layers: [wash("#6f5438"), ...weathering, flecks(300, 0.012, 0.008, ["#9b846080", "#3f2d1c60"], 1.5)],
  },
  sand: {
    metres: 4,
    pixels: 256,
    layers: [wash("#dcc794"), ...weathering, flecks(260, 0.006, 0.004, ["#fff6dc70", "#8a734840"], 1.5)],
  },
  cloth: {
    metres: 0.6,
    pixels: 128,
    layers: [wash("#f6f1e6"), flecks(200, 0.2, 0.005, ["#0000000c"]), flecks(200, 0.005, 0.2, ["#0000000c"])],
  },
  iron: {
    metres: 1,
    pixels: 128,
    layers: [wash("#565b5e"), flecks(260, 0.05, 0.04, ["#0000001c", "#aab4b812", "#7a4a2412"], 1.5)],
  },
} satisfies Record<string, Surface>;

export type SurfaceName = keyof typeof surfaces;

export function isSurface(name: string): name is SurfaceName {
  return Object.hasOwn(surfaces, name);
}

/** Paints a surface's texture, for texture coordinates in metres. */
export function paintSurface(name: SurfaceName): Texture {
  const { metres, pixels, layers } = surfaces[name];
  const random = new Random(name);
  const texture = paintTexture(pixels, (pen) => layers.forEach((layer) => layer(pen, random)));
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(1 / metres);
  return texture;
}
