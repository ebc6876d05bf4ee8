import { Color, MathUtils } from "three";
import type { Sea, Terrain } from "../../core/level";
import { materialNamed, type MaterialName } from "../art/materials";
import type { Sheet } from "./sheet";

/** How far above the water the sand reaches. */
export const beachHeight = 0.5;
/** The width of a road's frayed edge, in metres. */
const roadFray = 1.1;

/** One material on a surface. */
export interface Coat {
  material: MaterialName;
  /** How far down it lies, from 0 to 4. It is the same in every plot. */
  depth: number;
  /** It shows where this is over a half. */
  cover(vertex: number): number;
  tint(vertex: number): Color;
}

const tints = {
  white: new Color(1, 1, 1),
  wetSand: new Color(0xb9b8a4),
  lush: new Color(0.8, 0.95, 0.85),
  parched: new Color(1.4, 1.16, 0.85),
  trodden: new Color(1.65, 1.2, 1.05),
  dust: new Color(2.8, 3.4, 3.9),
  rut: new Color(2.1, 2.45, 2.7),
  spoil: new Color(1.6, 1.55, 1.4),
  scorch: new Color(0.5, 0.48, 0.5),
};
const tint = new Color();

/** From 0 to 1, in drifts some tens of metres across. It hides the repeats of a texture. */
export function drift(x: number, z: number): number {
  const broad = Math.sin(x * 0.047 + 2 * Math.sin(z * 0.031)) * Math.sin(z * 0.059 + 2 * Math.sin(x * 0.023));
  return 0.5 + 0.35 * broad + 0.15 * Math.sin(x * 0.19 + Math.sin(z * 0.23) * 2);
}

/** What a surface is made of, from the top down. */
export function coatsOf(sheet: Sheet, terrain: Terrain, sea: Sea | undefined): Coat[] {
  const base = baseOf(sheet, terrain);
  // A distant road is widened, or it could pass between two vertices unseen.
  const road = (vertex: number) => 0.5 - (sheet.read(vertex, "roadEdge") - sheet.pitch * 0.15) / roadFray;
  return [
    {
      material: "earth",
      depth: 0,
      cover: (vertex) => sheet.read(vertex, "bare") * 2.2,
      tint: (vertex) => tint.lerpColors(tints.spoil, tints.scorch, sheet.read(vertex, "bare")),
    },
    ...laid(sheet, terrain, "paintMaterial", (vertex) => sheet.read(vertex, "paint")),
    ...laid(sheet, terrain, "roadMaterial", road),
    ...(sea && base.material === "grass" ? [sandOf(sheet, sea)] : []),
    base,
  ];
}

function baseOf(sheet: Sheet, { look }: Terrain): Coat {
  const [material, own] = [materialNamed(look.material, "grass"), new Color(look.color)];
  const turf = (vertex: number) => {
    const dryness = drift(sheet.coordinates[vertex * 2] ?? 0, sheet.coordinates[vertex * 2 + 1] ?? 0);
    const wear = sheet.read(vertex, "shoulder") * MathUtils.smoothstep(-sheet.read(vertex, "roadEdge"), -5, 0);
    return tint.lerpColors(tints.lush, tints.parched, dryness).lerp(tints.trodden, wear).multiply(own);
  };
  return { material, depth: 4, cover: () => 1, tint: material === "grass" ? turf : () => own };
}

function sandOf(sheet: Sheet, { level }: Sea): Coat {
  const rise = (vertex: number) => sheet.read(vertex, "height") - level;
  return {
    material: "sand",
    depth: 3,
    cover: (vertex) => 0.5 + (beachHeight - rise(vertex)) * 4,
    tint: (vertex) => tint.lerpColors(tints.wetSand, tints.white, MathUtils.smoothstep(rise(vertex), -0.3, 0.3)),
  };
}

/** A coat for each material of the roads, or of the paint. Each goes on under those above it, so no gap opens between two. */
function laid(
  sheet: Sheet,
  { materials }: Terrain,
  field: "roadMaterial" | "paintMaterial",
  cover: Coat["cover"],
): Coat[] {
  const used = new Set<number>();
  for (let vertex = 0; vertex < sheet.count; vertex++) if (cover(vertex) > 0) used.add(sheet.read(vertex, field));
  return [...used]
    .sort((a, b) => b - a)
    .map((number) => {
      const material = materialNamed(materials[number] ?? "", "earth");
      return {
        material,
        depth: (field === "paintMaterial" ? 2 : 3) - (number + 1) / (materials.length + 1),
        cover: (vertex) => (sheet.read(vertex, field) >= number ? cover(vertex) : Math.min(0, cover(vertex))),
        tint: (vertex) => (material === "earth" ? trackTint(sheet.read(vertex, "roadEdge")) : tints.white),
      };
    });
}

/** Earth that is laid is pale and dry, with a darker rut a little in from each edge of a road. */
function trackTint(roadEdge: number): Color {
  return tint.lerpColors(tints.rut, tints.dust, Math.min(1, Math.abs(roadEdge + 2) / 1.5));
}
