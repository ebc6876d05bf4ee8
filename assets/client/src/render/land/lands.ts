import { Vector3, type Group } from "three";
import type { Opening, Room } from "../../core/frame";
import type { Materials } from "../art/materials";
import type { Steps } from "../staging";
import { Land } from "./land";

/** What is drawn of the ground in the traveler's room. */
export interface LandStats {
  /** How many brushes it shows. */
  version: number;
  /** How many plots it has now, how many it has built in all, and how many of those were for edits. */
  plots: number;
  built: number;
  rebuilt: number;
}

interface Holding {
  land: Land;
  /** What it was built for. An edit of the world may replace that. */
  ground: Room["ground"];
  /** What is left to do before it can be shown through a window with no pause. */
  warming: Steps | undefined;
}

const doorstep = new Vector3();

/** Holds the land of each room in view. Rooms of one release do not share it, since each has its own craters. */
export class Lands {
  private readonly held = new Map<Room, Holding>();
  private home: Land | undefined;

  /** `warm` gives the GPU a group's shaders, geometry and textures. `clock` is in milliseconds. */
  constructor(
    private readonly materials: Materials,
    private readonly warm: (group: Group) => Steps,
    private readonly clock = () => performance.now(),
  ) {}

  /**
   * Works on the first room's land around `focus`, and on the others' around their doorways, until `budgetMs`
   * is spent. The first's is finished now if it has nothing to show. It returns the time that it took.
   */
  update(rooms: readonly Room[], focus: Vector3, openings: readonly Opening[], budgetMs: number): number {
    const start = this.clock();
    const spent = () => this.clock() - start >= budgetMs;
    for (const [room, { land, ground }] of this.held) {
      if (rooms.includes(room) && room.ground === ground) continue;
      land.dispose();
      this.held.delete(room);
    }
    const [own, ...others] = rooms.map((room) => ({ room, holding: this.holdingOf(room) }));
    this.home = own?.holding?.land;
    this.home?.update(focus, this.home.revision === undefined ? () => false : spent);
    if (own?.holding) own.holding.warming = undefined;
    for (const { room, holding } of others) {
      const doorway = openings.find(({ beyond }) => beyond === room)?.far;
      if (holding && doorway) stage(holding, doorstep.set(...doorway.position), spent);
    }
    return this.clock() - start;
  }

  of(room: Room): Land | undefined {
    return this.held.get(room)?.land;
  }

  /** Whether a room's land, if it has any, can be drawn with no pause. */
  ready(room: Room): boolean {
    const holding = this.held.get(room);
    return holding ? !holding.warming : !room.level?.terrain;
  }

  stats(): LandStats {
    const { revision = 0, size = 0, counts = { built: 0, rebuilt: 0 } } = this.home ?? {};
    return { version: revision, plots: size, ...counts };
  }

  private holdingOf(room: Room): Holding | undefined {
    const { ground, level } = room;
    if (!this.held.has(room) && ground && level?.terrain) {
      const land = new Land(ground, level.terrain, level.sea, this.materials);
      this.held.set(room, { land, ground, warming: this.warm(land.quilt.group) });
    }
    return this.held.get(room);
  }
}

/** A land stays as it is while it is warmed, and catches up afterwards. */
function stage(holding: Holding, focus: Vector3, spent: () => boolean): void {
  const { land } = holding;
  if (land.revision === undefined || !holding.warming) land.update(focus, spent);
  while (land.revision !== undefined && holding.warming && !spent()) {
    const step = holding.warming.next();
    if (step.done) holding.warming = undefined;
    else if (step.value === "waiting") return;
  }
}
