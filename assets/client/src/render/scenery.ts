import type { Vector3 } from "three";
import type { Level } from "../core/level";
import { frameOf, placement } from "./art/model";
import { Batch, type Layer } from "./batch";
import { Obstacles } from "./obstacles";
import { drawArch } from "./props/arch";
import { drawObject } from "./props/catalog";
import { terrainModel } from "./terrain";
import { Veil } from "./veil";
import { Water } from "./water";

/** Everything in a world that never moves, merged into a draw call for each material. */
export class Scenery {
  readonly obstacles: Obstacles;
  private readonly batches: Batch[];
  private readonly veils: Veil[];
  private readonly water: Water | undefined;
  private readonly seconds = { value: 0 };

  constructor(layer: Layer, level: Level) {
    this.obstacles = new Obstacles(level);
    const built = Batch.drawn(layer, (model) => {
      for (const object of level.objects) model.within(frameOf(object), () => drawObject(model, object));
      for (const doorway of level.doorways) {
        model.within(placement(doorway.position, [0, doorway.yaw, 0]), () => drawArch(model, doorway));
      }
    });
    this.batches = [built.fix()];
    if (level.terrain) this.batches.push(new Batch(layer, terrainModel(level.terrain, level.sea)).fix());
    this.veils = level.doorways.map((doorway) => new Veil(doorway, this.seconds));
    for (const veil of this.veils) layer.parent.add(veil);
    this.water = level.sea && new Water(level.sea, level.terrain, this.seconds);
    if (this.water) layer.parent.add(this.water);
  }

  advance(seconds: number, camera: Vector3): void {
    this.seconds.value += seconds;
    this.water?.follow(camera);
  }

  isUnderWater(point: Vector3): boolean {
    return this.water !== undefined && point.y < this.water.position.y;
  }

  dispose(): void {
    for (const batch of this.batches) batch.dispose();
    for (const veil of this.veils) veil.discard();
    this.water?.discard();
  }
}
