import type { Triple } from "../core/level";

export type Json = null | boolean | number | string | Json[] | Fields;

export interface Fields {
  [name: string]: Json | undefined;
}

/** The way to a value in the world file. */
export type Path = readonly (string | number)[];

export function isFields(value: Json | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = value[Number(step)];
    else value = isFields(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

export function listAt(root: Json | undefined, path: Path): Json[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

export function textAt(root: Json | undefined, path: Path): string {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : "";
}

export function numberAt(root: Json | undefined, path: Path, otherwise = 0): number {
  const value = valueAt(root, path);
  return typeof value === "number" ? value : otherwise;
}

export function tripleAt(root: Json | undefined, path: Path): Triple {
  return [numberAt(root, [...path, 0]), numberAt(root, [...path, 1]), numberAt(root, [...path, 2])];
}

/** A path as edits name it. */
export function pointerOf(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

/** A path as problems name it. */
export function fieldOf(path: Path): string {
  return path.map((step, i) => (typeof step === "number" ? `[${step}]` : i > 0 ? `.${step}` : step)).join("");
}

/** Keeps a file readable: a tenth of a millimetre, or of a milliradian, is finer than anyone drags. */
export function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}

/** Reads 0.25, .25, 0,25 or 1/4. It returns NaN for anything else. */
export function parseNumber(text: string): number {
  const decimal = String.raw`([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)`;
  const [, above, below] = new RegExp(`^\\s*${decimal}\\s*(?:/\\s*${decimal}\\s*)?$`, "i").exec(text) ?? [];
  const [a = NaN, b = 1] = [above, below].map((part) => (part ? Number(part.replace(",", ".")) : undefined));
  if (!Number.isFinite(a / b)) return NaN;
  return below ? Number((a / b).toPrecision(7)) : a;
}
