import { Matrix4 } from "three";
import type { WorldObject } from "../../core/level";
import type { HeldGaze } from "../../core/model";
import type { Layer } from "../batch";
import { placementOf } from "./outfit";
import type { Puppet } from "./puppet";
import type { LoadedModel, Models } from "./shelf";

/** What a game's module has set, in place of the world file's. */
interface Direction {
  clip?: string | undefined;
  heldGaze?: HeldGaze | undefined;
}

/** Anything that tells copies of an object apart. */
type Actor = Direction & ({ frame: Matrix4 } | { about: unknown });

const placed = new Matrix4();

/** Whether an object's model is posed, and so cannot be merged with its like. */
export function isPosed({ model }: WorldObject, { clip, heldGaze }: Direction = {}): boolean {
  return Boolean(clip ?? model?.clip) || (heldGaze ?? model?.gaze) !== undefined;
}

/** The puppets of some objects. Each takes a draw call for every mesh of its model. */
export class Troupe {
  private readonly puppets = new Map<object, { puppet: Puppet; object: WorldObject; missed: string }>();
  private readonly added = new Set<object>();

  constructor(private readonly models: Models) {}

  /** Adds an object to the next picture. */
  add(layer: Layer, actor: Actor, object: WorldObject, loaded: LoadedModel, frame: Matrix4): void {
    const { model, look } = object;
    if (this.puppets.get(actor)?.object !== object) this.dismiss(actor);
    let held = this.puppets.get(actor);
    if (!model) return;
    if (!held) {
      this.puppets.set(actor, (held = { puppet: loaded.puppet(look.color), object, missed: "" }));
      layer.parent.add(held.puppet.group);
    }
    const { puppet } = held;
    placed.multiplyMatrices(frame, placementOf(model));
    if (layer.carry) placed.premultiply(layer.carry);
    const clip = actor.clip ?? model.clip ?? "";
    if (!puppet.pose(placed, Date.now() / 1000, clip, actor.heldGaze ?? model.gaze) && held.missed !== clip) {
      this.models.failed(`The model of ${object.id} has no clip "${(held.missed = clip)}".`);
    }
    // A shadow that is drawn only once would keep one pose.
    puppet.castShadows = layer.castShadows && layer.materials.fine;
    this.added.add(actor);
  }

  /** Shows those added since the last call, and no others. */
  finish(): void {
    for (const [actor, { puppet }] of this.puppets) puppet.group.visible = this.added.has(actor);
    this.added.clear();
  }

  /** Frees the puppets of all actors but those that are kept. */
  sweep(kept: (actor: object) => boolean): void {
    for (const actor of this.puppets.keys()) if (!kept(actor)) this.dismiss(actor);
  }

  private dismiss(actor: object): void {
    this.puppets.get(actor)?.puppet.dispose();
    this.puppets.delete(actor);
  }
}
