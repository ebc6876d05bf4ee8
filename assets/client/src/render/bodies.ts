import { Frustum, Matrix4, type PerspectiveCamera, type Plane } from "three";
import type { Room, Thing } from "../core/frame";
import type { Layer } from "./batch";
import { Models } from "./models/shelf";
import { MovingObjects } from "./objects";
import type { Obstacles } from "./obstacles";
import type { Passage } from "./passage";
import { radiusOf, Threading } from "./threading";
import { crowds, Travelers } from "./travelers";

/** Takes a thing as one room shows it: cut at a doorway's plane, and carried from the room beyond, or neither. */
type Visit = (thing: Thing, cut?: Plane, carry?: Matrix4) => void;

const [view, projection] = [new Frustum(), new Matrix4()];

/** Everything that moves, in every room in view. One set of batches is filled anew for each room that is drawn. */
export class Bodies {
  readonly threading = new Threading();
  private readonly travelers: Travelers;
  private readonly objects: MovingObjects;
  /** The things that are at a doorway's plane. */
  private readonly astride = new Map<Thing, Passage>();

  constructor(
    private readonly layer: Layer,
    models = new Models(),
  ) {
    this.travelers = new Travelers(layer);
    this.objects = new MovingObjects(layer, models);
  }

  /** Moves everything on. It is called once a frame. */
  advance(
    rooms: readonly Room[],
    passages: readonly Passage[],
    seconds: number,
    obstaclesIn?: (room: Room) => Obstacles,
  ): void {
    this.threading.update(rooms, passages);
    this.astride.clear();
    for (const room of rooms) {
      for (const thing of room.things) {
        const passage = this.threading.of(thing);
        if (passage && passage.depthOf(thing.position) < radiusOf(thing.holder ?? thing))
          this.astride.set(thing, passage);
      }
      this.travelers.advance(room.things, seconds, obstaclesIn && ((...ray) => obstaclesIn(room).clearance(...ray, 0)));
      this.objects.advance(room.things, seconds);
    }
    this.objects.sweep();
  }

  /** Visits what a room shows. A thing at a doorway's plane has a part in each of two rooms. */
  each(room: Room, visit: Visit): void {
    for (const thing of room.things) visit(thing, this.astride.get(thing)?.cut);
    for (const [thing, { beyond, reverse }] of this.astride) {
      if (beyond === room) visit(thing, reverse.cut, reverse.transform);
    }
  }

  /** Fills the batches with what a room shows, but for `hidden` and whoever fills the lens or is out of its view. */
  show(room: Room, hidden: Thing | undefined, lens: PerspectiveCamera): void {
    const { layer, travelers, objects } = this;
    view.setFromProjectionMatrix(projection.multiplyMatrices(lens.projectionMatrix, lens.matrixWorldInverse));
    const under = (cut?: Plane, carry?: Matrix4) => {
      layer.cut = cut;
      layer.carry = carry;
    };
    this.each(room, (thing, cut, carry) => {
      under(cut, carry);
      if (thing.about.object) return;
      const seen = carry !== undefined || (travelers.mayShow(thing, view) && !crowds(thing, lens.position));
      travelers.add(thing, seen && thing !== hidden && thing.drawn);
    });
    this.each(room, (thing, cut, carry) => {
      under(cut, carry);
      if (thing.about.object && thing.drawn) objects.add(thing, thing.about.object, travelers);
    });
    travelers.finish();
    objects.finish();
  }
}
