import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import type { Edit } from "./api";
import {
  isFields,
  listAt,
  numberAt,
  pointerOf,
  rounded,
  textAt,
  tripleAt,
  valueAt,
  type Json,
  type Path,
} from "./json";

/** Where each kind of entry is in a world file. */
export const lists = {
  object: ["objects"],
  doorway: ["doorways"],
  road: ["terrain", "roads"],
  river: ["terrain", "rivers"],
  brush: ["terrain", "brushes"],
} as const;

export type Kind = keyof typeof lists;

/** An entry of the world file, or one point of a road or a river. */
export interface Selection {
  kind: Kind;
  index: number;
  point?: number;
}

export function pathOf({ kind, index }: Selection): Path {
  return [...lists[kind], index];
}

export function nameOf(world: Json, selection: Selection): string {
  const { kind, index } = selection;
  const id = textAt(world, [...pathOf(selection), "id"]);
  return id || `${textAt(world, [...pathOf(selection), "type"]) || kind}-${index + 1}`;
}

export function find(world: Json, kind: Kind, name: string): Selection | undefined {
  const index = listAt(world, lists[kind]).findIndex((_, index) => nameOf(world, { kind, index }) === name);
  return index < 0 ? undefined : { kind, index };
}

/** The same entry in the next version of a file: the one with its id, or else the one that was renamed in its place. */
export function followed(selection: Selection, before: Json, after: Json): Selection | undefined {
  const same = find(after, selection.kind, nameOf(before, selection));
  const [had, has] = [before, after].map((world) => listAt(world, lists[selection.kind]).length);
  const next = same ?? (had === has ? selection : undefined);
  const points = next ? listAt(after, [...pathOf(next), "points"]).length : 0;
  return next && { ...next, point: (selection.point ?? points) < points ? selection.point : undefined };
}

/** An id like another, which nothing in a list has. */
export function freeId(world: Json, kind: Kind, like: string): string {
  const taken = new Set(listAt(world, lists[kind]).map((_, index) => nameOf(world, { kind, index })));
  const stem = like.replace(/-\d+$/, "");
  for (let n = 1; ; n++) if (!taken.has(n > 1 ? `${stem}-${n}` : stem)) return n > 1 ? `${stem}-${n}` : stem;
}

function positionPath(selection: Selection): Path {
  const { point, kind } = selection;
  return [...pathOf(selection), ...(kind === "road" || kind === "river" ? ["points", point ?? 0] : ["position"])];
}

/** An entry's pose, in its parent's frame if it has one. */
export function poseOf(world: Json, selection: Selection): { position: Vector3; rotation: Quaternion } {
  const entry = valueAt(world, pathOf(selection));
  const [x, y, z] = selection.kind === "doorway" ? [0, numberAt(entry, ["yaw"]), 0] : tripleAt(entry, ["rotation"]);
  return {
    position: new Vector3(...tripleAt(world, positionPath(selection))),
    rotation: new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")),
  };
}

const maxAncestors = 8;

/** The frame in which an entry's pose is given. */
export function parentFrameOf(world: Json, selection: Selection): Matrix4 {
  const frame = new Matrix4();
  for (let depth = 0, at: Selection | undefined = selection; depth < maxAncestors; depth++) {
    const parent = textAt(world, [...pathOf(at), "parent"]);
    at = parent ? find(world, "object", parent) : undefined;
    if (!at) break;
    const { position, rotation } = poseOf(world, at);
    frame.premultiply(new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)));
  }
  return frame;
}

export function moved(selection: Selection, to: Vector3): Edit[] {
  return [{ set: pointerOf(positionPath(selection)), value: to.toArray().map(rounded) }];
}

export function turned(selection: Selection, to: Quaternion): Edit[] {
  const { x, y, z } = new Euler().setFromQuaternion(to, "YXZ");
  const [field, value] = selection.kind === "doorway" ? ["yaw", rounded(y)] : ["rotation", [x, y, z].map(rounded)];
  return [{ set: pointerOf([...pathOf(selection), field]), value }];
}

/** Scales whatever gives an entry its size. What is round takes the factor that has changed most. */
export function scaled(world: Json, selection: Selection, by: Vector3): Edit[] {
  const most = (...factors: number[]) => factors.reduce((a, b) => (Math.abs(b - 1) > Math.abs(a - 1) ? b : a));
  const [x, y, z] = by.toArray().map(Math.abs) as [number, number, number];
  const factors: Partial<Record<string, number[]>> = {
    box: [x, y, z],
    hull: [x, y, z],
    position: [x, y, z],
    scale: [x, y, z],
    sphere: [most(x, y, z)],
    radius: [most(x, z)],
    width: [most(x, z)],
    capsule: [most(x, z), y],
    size: [x, y],
  };
  const times = (value: Json, each: number[], axis = 0): Json =>
    Array.isArray(value) ? value.map((part, i) => times(part, each, i)) : rounded(Number(value) * (each[axis] ?? 1));
  const fieldsOf = (path: Path, names: string[], usual: Partial<Record<string, Json>> = {}): Edit[] =>
    names.flatMap((name) => {
      const value = valueAt(world, [...path, name]) ?? usual[name];
      return value === undefined ? [] : { set: pointerOf([...path, name]), value: times(value, factors[name] ?? []) };
    });

  const path = pathOf(selection);
  const shapes = ["box", "hull", "sphere", "capsule"];
  if (selection.kind === "doorway") return fieldsOf(path, ["size"], { size: [4, 3.2] });
  if (selection.kind !== "object") return fieldsOf(path, ["radius", "width"]);
  const model = valueAt(world, [...path, "model"]);
  const edits = fieldsOf(path, shapes);
  for (const part of listAt(world, [...path, "parts"]).keys()) {
    edits.push(...fieldsOf([...path, "parts", part], [...shapes, "position"]));
  }
  if (model === undefined) return edits;
  const { scale = 1, ...rest } = isFields(model) ? model : { file: model };
  const value = { ...rest, scale: times(Array.isArray(scale) ? scale : [scale, scale, scale], [x, y, z]) };
  return [...edits, { set: pointerOf([...path, "model"]), value }];
}
