import { Group, type Vector3 } from "three";
import type { Room } from "../core/frame";
import type { Doorway, Level } from "../core/level";
import { frameOf, ModelBuilder, placement } from "./art/model";
import { Batch, type Layer } from "./batch";
import { Fixtures } from "./models/fixtures";
import type { Models } from "./models/shelf";
import { Obstacles } from "./obstacles";
import { drawArch } from "./props/arch";
import { drawObject } from "./props/catalog";
import { Veil } from "./veil";
import { Water } from "./water";

/** All of a world that never changes, merged into a draw call for each material. Rooms of one release share it. */
export class Scenery {
  readonly group = new Group();
  private readonly obstacles: Obstacles;
  private readonly fixtures: Fixtures;
  private readonly batches: Batch[] = [];
  private readonly veils = new Map<string, Veil>();
  private water: Water | undefined;
  private readonly seconds = { value: 0 };

  /** It is empty until `build` has run to its end. */
  constructor(private readonly level: Level) {
    this.obstacles = new Obstacles(level);
    this.fixtures = new Fixtures(level.objects, this.obstacles);
  }

  /** Goes up whenever a model joins it. */
  get revision(): number {
    return this.fixtures.revision;
  }

  /** Adds the models that have come. It is called once a frame. */
  dress(materials: Layer["materials"], models: Models): void {
    this.fixtures.update({ parent: this.group, materials, castShadows: true }, models);
  }

  /** Builds it in short steps. */
  *build(materials: Layer["materials"]): Generator<undefined> {
    const { objects, doorways, terrain, sea } = this.level;
    const layer = { parent: this.group, materials, castShadows: true };
    const model = new ModelBuilder();
    for (const object of objects) {
      if (!object.model) model.within(frameOf(object), () => drawObject(model, object));
      yield;
    }
    for (const doorway of doorways) {
      model.within(placement(doorway.position, [0, doorway.yaw, 0]), () => drawArch(model, doorway));
      const veil = new Veil(doorway, this.seconds);
      this.veils.set(doorway.id, veil);
      this.group.add(veil);
      yield;
    }
    yield* this.fix(layer, model.merge());
    this.water = sea && new Water(sea, terrain, this.seconds);
    if (this.water) this.group.add(this.water);
  }

  /** Readies it to be drawn from a point, with some of its doorways open. */
  face(camera: Vector3, open: readonly Doorway[], seconds: number): void {
    this.seconds.value = seconds;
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
    for (const batch of this.batches) batch.dispose();
    this.fixtures.dispose();
    for (const veil of this.veils.values()) veil.discard();
    this.water?.discard();
  }

  private *fix(layer: Layer, pieces: ReturnType<ModelBuilder["merge"]>): Generator<undefined> {
    for (const piece of pieces) {
      yield;
      this.batches.push(new Batch(layer, new Map([piece])).fix());
      yield;
    }
  }
}
