import { Matrix4, Quaternion } from "three";
import type { Level } from "../core/level";
import { placement } from "./art/model";
import { Batch, type Layer } from "./batch";
import { Obstacles } from "./obstacles";
import { drawArch } from "./props/arch";
import { drawObject } from "./props/catalog";
import { terrainModel } from "./terrain";
import { Veil } from "./veil";

/** Everything in a world that never moves, merged into a draw call for each material. */
export class Scenery {
  readonly obstacles: Obstacles;
  private readonly batches: Batch[];
  private readonly veils: Veil[];
  private readonly seconds = { value: 0 };

  constructor(layer: Layer, level: Level) {
    this.obstacles = new Obstacles(level);
    const built = Batch.drawn(layer, (model) => {
      for (const object of level.objects) {
        const frame = new Matrix4()
          .makeRotationFromQuaternion(new Quaternion(...object.rotation))
          .setPosition(...object.position);
        model.within(frame, () => drawObject(model, object));
      }
      for (const doorway of level.doorways) {
        model.within(placement(doorway.position, [0, doorway.yaw, 0]), () => drawArch(model, doorway));
      }
    });
    this.batches = [built.fix()];
    if (level.terrain) this.batches.push(new Batch(layer, terrainModel(level.terrain)).fix());
    this.veils = level.doorways.map((doorway) => new Veil(doorway, this.seconds));
    for (const veil of this.veils) layer.parent.add(veil);
  }

  advance(seconds: number): void {
    this.seconds.value += seconds;
  }

  dispose(): void {
    for (const batch of this.batches) batch.dispose();
    for (const veil of this.veils) veil.discard();
  }
}
