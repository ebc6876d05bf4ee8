import type { Room } from "../core/frame";
import type { Level } from "../core/level";
import { reasonOf } from "../net/backoff";
import type { Materials } from "./art/materials";
import type { Models } from "./models/shelf";
import { Scenery } from "./scenery";

/** Work in short steps. A step that yields "waiting" has nothing to do until a later frame. */
export type Steps = Iterator<"waiting" | undefined>;

interface Stage {
  scenery: Scenery;
  /** What is left to do, in order. */
  building: Steps | undefined;
  warming: Steps | undefined;
}

/** Holds the scenery of each release in view. What lies beyond a doorway is made ready a little in each frame. */
export class Staging {
  /** Hears of a release that could not be built. It is tried again only after it has been out of view. */
  failed: (release: string, reason: string) => void = () => undefined;
  /** How many times scenery has been built. */
  builds = 0;
  private readonly stages = new Map<string, Stage>();
  private readonly broken = new Set<string>();

  /** `warm` gives the GPU a scenery's shaders, geometry and textures. `clock` is in milliseconds. */
  constructor(
    private readonly materials: Materials,
    private readonly warm: (scenery: Scenery) => Steps,
    private readonly clock = () => performance.now(),
  ) {}

  /** Frees what none of `rooms` has, and works on the rest until `budgetMs` is spent. */
  update(rooms: readonly Room[], budgetMs: number): void {
    const listed = (release: string) => rooms.some((room) => room.release === release);
    for (const release of this.stages.keys()) if (!listed(release)) this.free(release);
    for (const release of this.broken) if (!listed(release)) this.broken.delete(release);
    const deadline = this.clock() + budgetMs;
    for (const { release, level } of rooms) {
      if (!level || this.broken.has(release)) continue;
      try {
        this.work(this.stageOf(release, level), deadline);
      } catch (error) {
        this.free(release);
        this.broken.add(release);
        this.failed(release, `The world beyond cannot be drawn: ${reasonOf(error)}`);
      }
    }
  }

  /** Gives all the scenery the models that have come. It is called once a frame. */
  dress(models: Models): void {
    for (const { scenery } of this.stages.values()) scenery.dress(this.materials, models);
  }

  /** A room's scenery, if it can be drawn with no pause. */
  ready(room: Room): Scenery | undefined {
    const stage = this.stages.get(room.release);
    return stage && !stage.building && !stage.warming ? stage.scenery : undefined;
  }

  /** A room's scenery, finished now if it must be. */
  demand({ release }: Room, level: Level): Scenery {
    const stage = this.stageOf(release, level);
    while (stage.building?.next().done === false);
    stage.building = stage.warming = undefined;
    return stage.scenery;
  }

  private stageOf(release: string, level: Level): Stage {
    let stage = this.stages.get(release);
    if (!stage) {
      const earlier = this.stages.get(level.revises ?? "");
      const scenery = new Scenery(level, earlier?.building ? undefined : earlier?.scenery);
      stage = { scenery, building: scenery.build(this.materials), warming: this.warm(scenery) };
      this.stages.set(release, stage);
      this.builds++;
    }
    return stage;
  }

  private work(stage: Stage, deadline: number): void {
    for (const job of ["building", "warming"] as const) {
      while (stage[job]) {
        if (this.clock() >= deadline) return;
        const step = stage[job].next();
        if (step.done) stage[job] = undefined;
        else if (step.value === "waiting") return;
      }
    }
  }

  private free(release: string): void {
    this.stages.get(release)?.scenery.dispose();
    this.stages.delete(release);
  }
}
