import { Quaternion, Ray, Vector3, type Matrix4 } from "three";
import type { Room, Thing } from "../core/frame";
import type { Ground } from "../core/ground";
import type { Level, Triple, WorldObject } from "../core/level";
import type { TriangleTree } from "./models/tree";
import { Solid, type Pose } from "./solid";

/** A camera that ducked for every post, trunk and crate would never be still: it looks past anything narrower. */
const slenderWidth = { fixed: 0.8, moving: 1.6 };
const terrainStep = 0.1;
/** Every doorway is an obstacle, as if it were closed. */
export const doorwayThickness = 0.1;

const knownSolids = new WeakMap<WorldObject, Solid[]>();
const [line, local, point] = [new Ray(), new Ray(), new Vector3()];

/** What blocks the view in a room: for keeping the camera out of walls, and hiding names behind them. */
export class Obstacles {
  /** The moving things. Vehicles are never in the way. */
  things: readonly Thing[] = [];
  private ground: Ground | undefined;
  private readonly fixed: (Pose & { solids: Solid[] })[];
  /** `inward` takes the room's coordinates to the triangles'. */
  private readonly meshes: { tree: TriangleTree; inward: Matrix4 }[];

  /** `shared` has the level's solids already. */
  constructor(
    private readonly level: Level,
    shared?: Obstacles,
  ) {
    const { objects, doorways } = level;
    this.meshes = shared?.meshes ?? [];
    this.fixed =
      shared?.fixed ??
      objects.map((object) => ({
        solids: object.model?.mesh ? [] : solidsOf(object),
        position: new Vector3(...object.position),
        rotation: new Quaternion(...object.rotation),
      }));
    for (const { position, yaw, width, height } of shared ? [] : doorways) {
      this.fixed.push({
        solids: Solid.allOf({ box: [width, height, doorwayThickness] }),
        position: new Vector3(0, height / 2, 0).add(new Vector3(...position)),
        rotation: new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), yaw),
      });
    }
  }

  /** Adds scenery that collides as a mesh, of the given size, once its model has come. */
  addMesh(tree: TriangleTree, placement: Matrix4, size: Triple): void {
    if (Math.max(size[0], size[2]) > slenderWidth.fixed) this.meshes.push({ tree, inward: placement.clone().invert() });
  }

  /** The same level's, with a room's moving things and its ground. */
  within({ things, ground }: Pick<Room, "things" | "ground">): Obstacles {
    return Object.assign(new Obstacles(this.level, this), { things, ground });
  }

  /** How far, up to `limit`, a ball of radius `margin` can go along a unit direction. It passes what is slender. */
  clearance(from: Vector3, direction: Vector3, limit: number, margin: number): number {
    line.set(from, direction);
    let clear = limit;
    this.eachSolid(false, (solid, pose) => {
      if (!solid.cross(pose, line, clear, margin)) return;
      // From within the margin only the solid itself counts, or there would be no way out.
      if (solid.enter > 0 || (solid.cross(pose, line, clear, 0) && solid.enter > 0)) clear = solid.enter;
    });
    for (const { tree, inward } of this.meshes) {
      // A model's scale changes lengths, so the hit is found as a share of the way.
      const length = line
        .at(clear + margin, point)
        .applyMatrix4(inward)
        .distanceTo(local.copy(line).applyMatrix4(inward).origin);
      const distance = tree.distance(local, length);
      if (distance < length) clear = Math.max(0, ((clear + margin) * distance) / length - margin);
    }
    for (let along = terrainStep; this.ground && along <= clear; along += terrainStep) {
      line.at(along, point);
      if (point.y - margin < this.ground.heightAt(point.x, point.z)) return along - terrainStep;
    }
    return clear;
  }

  /** The furthest distance, up to `limit`, at which such a ball can stop without being in something slender. */
  shortOfSlender(from: Vector3, direction: Vector3, limit: number, margin: number): number {
    line.set(from, direction);
    let stop = limit;
    // Backing out of one may lead into another. Each can do that only once.
    for (let before = Infinity; stop < before;) {
      before = stop;
      this.eachSolid(true, (solid, pose) => {
        if (solid.cross(pose, line, stop, margin) && solid.enter > 0 && solid.leave > stop) stop = solid.enter;
      });
    }
    return stop;
  }

  /** Visits the solids that are slender, or else the rest. */
  private eachSolid(slender: boolean, visit: (solid: Solid, pose: Pose) => void): void {
    for (const placed of this.fixed) {
      for (const solid of placed.solids) if (solid.width <= slenderWidth.fixed === slender) visit(solid, placed);
    }
    for (const thing of this.things) {
      const { object } = thing.about;
      if (!object || object.vehicle || object.slot !== undefined) continue;
      for (const solid of solidsOf(object)) if (solid.width <= slenderWidth.moving === slender) visit(solid, thing);
    }
  }
}

function solidsOf(object: WorldObject): Solid[] {
  let solids = knownSolids.get(object);
  if (!solids) knownSolids.set(object, (solids = Solid.allOf(object)));
  return solids;
}
