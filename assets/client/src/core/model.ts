import type { Vector3 } from "three";
import type { Rotation, Triple } from "./level";

/** A node of a vehicle's model that spins, and steers if it is at the front. */
export interface ModelWheel {
  /** Its index in the glTF. */
  node: number;
  /** In the object's frame. */
  hub: Triple;
  radius: number;
}

/** The glTF model that an object is drawn as, placed in the object's frame. */
export interface PlacedModel {
  /** The hash by which any node serves it. */
  asset: string;
  position: Triple;
  rotation: Rotation;
  scale: Triple;
  wheels: readonly ModelWheel[];
  /** Whether the object collides as its triangles. */
  mesh: boolean;
  /** The animation that it plays, if any. */
  clip?: string;
  gaze?: HeldGaze;
}

/** Where a head is held: towards a point of its room, or at angles to its body. Left and up are positive. */
export type HeldGaze = { at: Triple | Readonly<Vector3> } | { yaw?: number; pitch?: number };
