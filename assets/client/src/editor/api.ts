// The editor's JSON API, as docs/editor.md describes it.
import type { Part, Rotation, Triple } from "../core/level";
import { Routes } from "../operator/routes";
import type { Json } from "./json";

export interface Problem {
  file: string;
  line: number;
  field: string;
  message: string;
  warning: boolean;
}

export interface State {
  revision: number;
  edition: number;
  file: string;
  playtest: string;
  empty: boolean;
  unsaved: boolean;
  applied: boolean;
  undo: string;
  redo: string;
  notice: string;
  problems: Problem[];
  added?: string;
}

export interface Document extends State {
  world: Json;
  texts: Partial<Record<string, string>>;
  worlds: Partial<Record<string, string[]>>;
  templates: string[];
}

export type Edit = { set: string; value: Json } | { remove: string } | { file: string; text: string };

export type Body = "static" | "kinematic" | "dynamic" | "traveler" | "sensor" | "none";

export interface Description {
  id: string;
  key: string;
  name: string;
  kind: string;
  body: Body;
  parent: string | null;
  bounds: { min: Triple; max: Triple; pending: boolean; failure?: string };
  hit?: { distance: number; point: Triple };
}

export interface Collider {
  key: string;
  body: Body;
  position: Triple;
  rotation: Rotation;
  parts: (Pick<Part, "size" | "position" | "rotation"> & {
    form: "box" | "sphere" | "capsule" | "triangles";
    vertices?: Triple[];
    triangles?: Triple[];
  })[];
}

export interface Note {
  number: number;
  room: string;
  kind: "error" | "note" | "print";
  text: string;
}

export class Api extends Routes {
  constructor(token: string) {
    super("/edit/api/", token);
  }

  /** `room` is like `court:1`, or `draft`. */
  ask<T>(room: string, question: string, body: object = {}): Promise<T> {
    return this.post(`rooms/${room}/${question}`, body);
  }

  async identify(room: string, question: object): Promise<Description[]> {
    return (await this.ask<{ found: Description[] }>(room, "identify", question)).found;
  }
}
