import type { Frame, Thing } from "./core/frame";
import type { Triple } from "./core/level";
import type { Stats } from "./core/stats";
import type { Status } from "./hud/words";
import type { Transport } from "./net/connection";
import type { PictureStats } from "./render/picture";

/** A copy of what the page knows of a thing. */
export interface ThingReport {
  key: string;
  name: string;
  position: Triple;
  /** Where a traveler looks, or an object faces. */
  yaw: number;
  speed: number;
  swimming: boolean;
  flying: boolean;
  limp: boolean;
  /** Whether a vehicle's handbrake is on. */
  locked: boolean;
  /** The vehicle's key, and the seat from 1. */
  seat: { vehicle: string; number: number } | null;
  holder: string | null;
}

/** What `wayfare.state()` returns, in the console or to a test. It is no part of the API, and may change. */
export interface Report {
  status: Status["state"];
  room: string;
  /** The one that is drawn, which in a preview is not the room's. */
  release: string;
  connections: number;
  transport: Transport | null;
  stats: Stats;
  self: ThingReport | null;
  things: ThingReport[];
  /** The staged doorways. `things` are in the coordinates of the room beyond. */
  openings: { doorway: string; room: string; live: boolean; behind: boolean; things: ThingReport[] }[];
  picture: PictureStats;
  /** How many of the game's effects have been played, and still show. */
  effects: { played: number; showing: number };
  /** How many of each have been played, how many casts still show, and where the chosen skill would land. */
  skills: { casts: number; impacts: number; showing: number; aim: Triple | null };
  /** How many times each sound has been started. */
  sounds: Partial<Record<string, number>>;
  /** The size of the wasm's memory. */
  wasmBytes: number;
}

declare global {
  /** A read-only view of the page's state. It is absent until the game has loaded. */
  var wayfare: { state(): Report } | undefined;
}

export function reportFrame({ self, things, openings }: Frame): Pick<Report, "self" | "things" | "openings"> {
  return {
    self: self ? reportThing(self) : null,
    things: things.map(reportThing),
    openings: openings.map(({ near, beyond, live, behind }) => ({
      doorway: near.id,
      room: beyond.id,
      live,
      behind,
      things: beyond.things.map(reportThing),
    })),
  };
}

function reportThing(thing: Thing): ThingReport {
  const { about, position, rotation, velocity, gaze, swimming, flying, limp, locked, vehicle, seat, holder } = thing;
  const { x, y, z, w } = rotation;
  return {
    key: about.key,
    name: about.name,
    position: position.toArray(),
    yaw: about.object ? Math.atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y)) : gaze.yaw,
    speed: velocity.length(),
    swimming,
    flying,
    limp,
    locked,
    seat: vehicle ? { vehicle: vehicle.about.key, number: seat + 1 } : null,
    holder: holder?.about.key ?? null,
  };
}
