import type { Matrix4 } from "three";
import type { WorldObject } from "../../core/level";
import { frameOf } from "../art/model";
import { Batch, type Layer } from "../batch";
import type { Obstacles } from "../obstacles";
import { drawObject } from "../props/catalog";
import { Outfit, placementOf } from "./outfit";
import type { LoadedModel, Models } from "./shelf";
import { isPosed, Troupe } from "./troupe";

/** The scenery of a level that is drawn as models. Each joins the rest when it has come. */
export class Fixtures {
  /** By asset. */
  private readonly wearers = new Map<string, WorldObject[]>();
  /** Those that play a clip or hold a gaze, each with what stands for it in the troupe. */
  private readonly posed = new Map<WorldObject, { frame: Matrix4 }>();
  private troupe: Troupe | undefined;
  private readonly shown = new Map<string, Outfit | Batch>();

  constructor(
    objects: readonly WorldObject[],
    private readonly obstacles: Obstacles,
  ) {
    for (const object of objects) {
      if (!object.model) continue;
      const wearers = this.wearers.get(object.model.asset) ?? [];
      this.wearers.set(object.model.asset, wearers);
      wearers.push(object);
      if (isPosed(object)) this.posed.set(object, { frame: frameOf(object) });
    }
  }

  /** Goes up whenever another is shown. */
  get revision(): number {
    return this.shown.size;
  }

  /** Keeps its models wanted, and shows those that have come. It is called once a frame. */
  update(layer: Layer, models: Models): void {
    for (const [asset, objects] of this.wearers) {
      const state = models.want(asset);
      if (state === "loading" || this.shown.has(asset)) continue;
      this.shown.set(asset, state === "failed" ? standIns(layer, objects) : this.dress(layer, state, objects));
    }
    for (const [object, actor] of this.posed) {
      const state = models.want(object.model?.asset ?? "");
      if (typeof state === "object") (this.troupe ??= new Troupe(models)).add(layer, actor, object, state, actor.frame);
    }
    this.troupe?.finish();
  }

  dispose(): void {
    for (const shown of this.shown.values()) shown.dispose();
    this.troupe?.sweep(() => false);
  }

  private dress(layer: Layer, loaded: LoadedModel, objects: readonly WorldObject[]): Outfit {
    const outfit = new Outfit(layer, loaded, []);
    for (const object of objects) {
      const { model, look, box } = object;
      if (!model) continue;
      if (!isPosed(object)) outfit.add(frameOf(object), model, look.color);
      if (model.mesh) this.obstacles.addMesh(loaded.tree(), frameOf(object).multiply(placementOf(model)), box);
    }
    outfit.finish();
    return outfit;
  }
}

function standIns(layer: Layer, objects: readonly WorldObject[]): Batch {
  return Batch.drawn(layer, (builder) => {
    for (const object of objects) builder.within(frameOf(object), () => drawObject(builder, object));
  }).fix();
}
