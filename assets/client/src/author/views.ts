// What a game's module sees of the page's rooms and things: only what api/wayfare.d.ts promises.
import { Group, Vector3 } from "three";
import type * as api from "wayfare";
import type { Room, Thing } from "../core/frame";
import { requireFinite } from "./finite";
import type { Shapes } from "./module";

/** Reads a component of the thing with a key. */
type Read = (component: string, key: string) => unknown;

export type ThingView = api.Thing<Shapes>;

export function viewOfRoom(room: Room, read: Read): api.Room<Shapes> {
  const [world = "", instance = ""] = room.id.split(":").slice(-2);
  return {
    name: `${world}:${instance}`,
    world,
    title: room.title,
    get: (component) => read(component, "") as never,
    placeOf(wanted) {
      const { objects = [], doorways = [] } = room.level ?? {};
      const found = objects.find(({ id }) => id === wanted) ?? doorways.find(({ id }) => id === wanted);
      return found && new Vector3(...found.position);
    },
  };
}

function kindOf({ about: { object } }: Thing): ThingView["kind"] {
  if (!object) return "traveler";
  if (object.vehicle) return "vehicle";
  return object.slot ? "item" : "object";
}

function numbersOf(gaze: { at?: Readonly<Vector3>; yaw?: number; pitch?: number }): unknown[] {
  return "at" in gaze ? [gaze.at?.x, gaze.at?.y, gaze.at?.z] : [gaze.yaw ?? 0, gaze.pitch ?? 0];
}

/** Keeps a view of each thing in sight, and their objects. */
export class ThingViews {
  readonly group = new Group();
  private readonly views = new Map<Thing, ThingView>();
  private readonly present = new Set<Thing>();

  constructor(
    private readonly read: Read,
    private readonly changed: (thing: ThingView, present: boolean) => void,
  ) {}

  of(thing: Thing | undefined): ThingView | undefined {
    return thing && this.views.get(thing);
  }

  /** Follows the things of a frame's rooms. Every view exists before the first is announced. */
  update(rooms: readonly Room[]): void {
    const { views, present } = this;
    const come: ThingView[] = [];
    present.clear();
    for (const { things } of rooms) {
      for (const thing of things) {
        present.add(thing);
        if (!views.has(thing)) come.push(this.add(thing));
      }
    }
    for (const [thing, view] of views) {
      if (present.has(thing)) {
        pose(view, thing);
        continue;
      }
      views.delete(thing);
      view.object.removeFromParent();
      this.changed(view, false);
    }
    for (const view of come) this.changed(view, true);
  }

  /** Leaves only the objects of one room to be drawn. Most have nothing in them, and stay out of the scene. */
  show(room: Room, hidden: Thing | undefined): void {
    for (const [thing, { object }] of this.views) {
      if (thing.room !== room || thing === hidden || object.children.length === 0) object.removeFromParent();
      else if (object.parent !== this.group) this.group.add(object);
    }
  }

  private add(thing: Thing): ThingView {
    const of = (other: Thing | undefined) => this.of(other);
    const view: ThingView = {
      key: thing.about.key,
      kind: kindOf(thing),
      position: thing.position,
      rotation: thing.rotation,
      velocity: thing.velocity,
      object: new Group(),
      get name() {
        return thing.about.name;
      },
      get count() {
        return thing.count;
      },
      get vehicle() {
        return of(thing.vehicle);
      },
      get holder() {
        return of(thing.holder);
      },
      get drawn() {
        return thing.drawn;
      },
      set drawn(drawn) {
        thing.drawn = drawn;
      },
      get clip() {
        return thing.clip;
      },
      set clip(clip) {
        thing.clip = clip;
      },
      get gaze() {
        return thing.heldGaze as api.Gaze | undefined;
      },
      set gaze(gaze) {
        if (gaze) requireFinite("thing.gaze", ...numbersOf(gaze));
        thing.heldGaze = gaze;
      },
      get: (component) => this.read(component, thing.about.key) as never,
    };
    this.views.set(thing, view);
    return view;
  }
}

/** A traveler on foot faces their gaze, and a carried item goes with its holder. */
function pose({ object }: ThingView, thing: Thing): void {
  const { position, rotation, gaze, about, vehicle } = thing.holder ?? thing;
  object.position.copy(position);
  if (about.object || vehicle) object.quaternion.copy(rotation);
  else object.rotation.set(0, gaze.yaw, 0);
}
