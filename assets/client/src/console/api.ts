// The operator's JSON API, as docs/operations.md describes it.
import { download } from "../operator/download";
import { Rejection, Routes } from "../operator/routes";

export interface Overview {
  region: string;
  /** Of the histograms, in seconds. */
  bounds: number[];
  nodes: NodeView[];
}

export interface NodeView {
  number: number;
  name: string;
  version: string;
  /** Its origin for players. */
  page: string;
  self: boolean;
  pressed: boolean;
  draining: boolean;
  detail?: Detail;
  error?: string;
}

export interface Detail {
  /** Each counts what was within each bound, and last everything. */
  histograms: Partial<Record<string, number[]>>;
  crossings: Partial<Record<string, number>>;
  unready: string;
  connections: number;
  memoryBytes: number;
  rooms: Room[];
  refusals: Refusal[];
}

export interface Room {
  id: string;
  epoch: number;
  players: number;
  playerCap: number;
  tickMs: number;
  pressed: boolean;
  recording: boolean;
}

export interface Refusal {
  room: string;
  reason: string;
  count: number;
  last: string;
}

export interface SlowTick {
  tick: number;
  at: string;
  ms: number;
  systems: { name: string; ms: number }[];
  gcMs: number;
  trace: number;
  recorded: boolean;
}

export interface PlayerList {
  players: { player: string; name: string; room: string }[];
  total: number;
}

/** A room's id without its region, like "court:1". */
export function shortName(id: string): string {
  return id.split(":").slice(2).join(":");
}

export function isWrongToken(error: unknown): boolean {
  return error instanceof Rejection && error.status === 401;
}

const patienceMs = 20_000;

export class Api extends Routes {
  constructor(token: string) {
    super("/admin/api/", token);
  }

  override get<T>(path: string): Promise<T> {
    return super.get(path, AbortSignal.timeout(patienceMs));
  }

  async download(path: string): Promise<void> {
    const response = await this.request(path);
    const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    download(name, await response.blob());
  }
}
