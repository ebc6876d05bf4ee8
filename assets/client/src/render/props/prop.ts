import type { Triple } from "../../core/level";
import type { MaterialName } from "../art/materials";
import type { ModelBuilder, Paint } from "../art/model";
import type { Random } from "../art/random";

/** The object that a prop is fitted to. Its centre is the origin. */
export interface Fit {
  size: Triple;
  tint: number;
  /** The object's own material and tint; `usual` stands in if it names no material. */
  paint: (usual: MaterialName) => Paint;
  random: Random;
}

/** A built-in drawing. */
export type Prop = (model: ModelBuilder, fit: Fit) => void;

/** Both sides of something symmetric. */
export const sides = [-1, 1] as const;

export const quarterTurn = Math.PI / 2;

/** The turn that lays an upright shape along X. */
export const alongX = [0, 0, quarterTurn] as const;

/** Old, oiled wood. */
export const darkTimber: Paint = ["timber", 0x9a928e];

/** The centres of equal bays, each about `pitch` long, that fill a length centred on zero. */
export function bays(length: number, pitch: number): number[] {
  // However long an author makes a hedge or a wall, its drawing stays small.
  const maxBays = 24;
  const count = Math.min(maxBays, Math.max(1, Math.round(length / pitch)));
  return Array.from({ length: count }, (_, i) => ((i + 0.5) / count - 0.5) * length);
}
