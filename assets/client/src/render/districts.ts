import { Group } from "three";
import type { WorldObject } from "../core/level";
import type { Materials } from "./art/materials";
import { frameOf, ModelBuilder, type Model } from "./art/model";
import { isPicture } from "./art/pictures";
import { hashText } from "./art/random";
import { Batch } from "./batch";
import { drawObject } from "./props/catalog";

/** A level has about this many objects in each district, at most. */
const districtSize = 512;

/** Some of a level's objects, merged into a draw call for each material. An edit rebuilds only those that it touches. */
export class District {
  readonly group = new Group();
  private batch: Batch | undefined;
  /** How many sceneries have it. */
  private users = 1;

  constructor(readonly objects: readonly WorldObject[]) {}

  /** Shares objects out by their ids, so that one which comes or goes moves no other. */
  static divide(objects: readonly WorldObject[]): WorldObject[][] {
    const count = 2 ** Math.ceil(Math.log2(Math.max(1, objects.length / districtSize)));
    const shares = Array.from({ length: count }, (): WorldObject[] => []);
    for (const object of objects) if (!object.model) shares[hashText(object.id) % count]?.push(object);
    return shares;
  }

  /** Returns the district for one more user, if it has just these objects. */
  shareFor(objects: readonly WorldObject[]): this | undefined {
    if (objects.length !== this.objects.length || objects.some((object, i) => object !== this.objects[i])) return;
    this.users++;
    return this;
  }

  /** Builds it in short steps, with whatever a builder has already. */
  *build(materials: Materials, model = new ModelBuilder()): Generator<undefined> {
    for (const object of this.objects) {
      model.within(frameOf(object), () => drawObject(model, object));
      yield;
    }
    const merged: Model = new Map();
    for (const [material, geometry] of model.merge()) {
      yield;
      merged.set(material, geometry);
      if (!isPicture(material)) materials.get(material); // Painting one takes a while.
      yield;
    }
    this.batch = new Batch({ parent: this.group, materials, castShadows: true }, merged).fix();
  }

  dispose(): void {
    if (--this.users > 0) return;
    this.batch?.dispose();
  }
}
