import { Group, type Vector3 } from "three";
import type { Room } from "../core/frame";
import type { Doorway, Level } from "../core/level";
import { ModelBuilder, placement } from "./art/model";
import type { Layer } from "./batch";
import { District } from "./districts";
import { Fixtures } from "./models/fixtures";
import type { Models } from "./models/shelf";
import { Obstacles } from "./obstacles";
import { drawArch } from "./props/arch";
import { Veil } from "./veil";
import { Water } from "./water";

/** Sceneries' revisions start this far apart, so that no two are the same. */
const revisionsApart = 1e6;
let sceneries = 0;

/** All of a world that only an edit changes. Rooms of one release share it. */
export class Scenery {
  readonly group = new Group();
  private readonly obstacles: Obstacles;
  private readonly fixtures: Fixtures;
  private readonly districts: District[];
  private readonly unbuilt: District[] = [];
  private readonly arches = new District([]);
  private readonly firstRevision = sceneries++ * revisionsApart;
  private readonly veils = new Map<string, Veil>();
  private water: Water | undefined;
  private readonly seconds = { value: 0 };

  /** It is empty until `build` has run to its end. It shares what it can with that of the release before an edit. */
  constructor(
    private readonly level: Level,
    earlier?: Scenery,
  ) {
    this.districts = District.divide(level.objects).map((objects, i) => {
      const shared = earlier?.districts[i]?.shareFor(objects);
      const district = shared ?? new District(objects);
      if (!shared) this.unbuilt.push(district);
      return district;
    });
    this.obstacles = new Obstacles(level);
    this.fixtures = new Fixtures(level.objects, this.obstacles);
  }

  /** Goes up whenever a model joins it. */
  get revision(): number {
    return this.firstRevision + this.fixtures.revision;
  }

  /** Adds the models that have come. It is called once a frame. */
  dress(materials: Layer["materials"], models: Models): void {
    this.fixtures.update({ parent: this.group, materials, castShadows: true }, models);
  }

  /** Builds it in short steps. */
  *build(materials: Layer["materials"]): Generator<undefined> {
    const { doorways, terrain, sea } = this.level;
    for (const district of this.unbuilt.splice(0)) {
      this.group.add(district.group);
      yield* district.build(materials);
    }
    const model = new ModelBuilder();
    for (const doorway of doorways) {
      model.within(placement(doorway.position, [0, doorway.yaw, 0]), () => drawArch(model, doorway));
      const veil = new Veil(doorway, this.seconds);
      this.veils.set(doorway.id, veil);
      this.group.add(veil);
      yield;
    }
    this.group.add(this.arches.group);
    yield* this.arches.build(materials, model);
    this.water = sea && new Water(sea, terrain, this.seconds);
    if (this.water) this.group.add(this.water);
  }

  /** Readies it to be drawn from a point, with some of its doorways open. */
  face(camera: Vector3, open: readonly Doorway[], seconds: number): void {
    this.seconds.value = seconds;
    // Another release may have had one last.
    for (const { group } of this.districts) if (group.parent !== this.group) this.group.add(group);
    this.water?.follow(camera);
    for (const [id, veil] of this.veils) veil.visible = !open.some((doorway) => doorway.id === id);
  }

  /** What blocks the view in one of the rooms that have this scenery. */
  obstaclesIn(room: Room): Obstacles {
    return this.obstacles.within(room);
  }

  isUnderWater(point: Vector3): boolean {
    return this.water !== undefined && point.y < this.water.level;
  }

  dispose(): void {
    for (const district of [...this.districts, this.arches]) district.dispose();
    this.fixtures.dispose();
    for (const veil of this.veils.values()) veil.discard();
    this.water?.discard();
  }
}
