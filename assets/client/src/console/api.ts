// The operator's JSON API, as docs/operations.md describes it.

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

export class WrongToken extends Error {}

const patienceMs = 20_000;

export class Api {
  constructor(private readonly token: string) {}

  async get<T>(path: string): Promise<T> {
    return (await (await this.request(path, { signal: AbortSignal.timeout(patienceMs) })).json()) as T;
  }

  async post<T>(path: string, body: object = {}): Promise<T> {
    return (await (await this.request(path, { method: "POST", body: JSON.stringify(body) })).json()) as T;
  }

  /** A link could not carry the token, so the file is fetched first. */
  async download(path: string): Promise<void> {
    const response = await this.request(path, {});
    const link = document.createElement("a");
    link.download = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), patienceMs);
  }

  private async request(path: string, options: RequestInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(`/admin/api/${path}`, { ...options, headers }).catch(() => {
      throw new Error("the server does not answer");
    });
    if (response.status === 401) throw new WrongToken("that is not the operator's token");
    if (response.ok) return response;
    const failure = (await response.json().catch(() => ({}))) as { error?: string };
    throw new Error(failure.error ?? `the server answered ${response.status}`);
  }
}
