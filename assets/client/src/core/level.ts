// What the Go client says about a world. netcode/browser/internal/page writes these shapes.
import type { PlacedModel } from "./model";
import type { Skill } from "./skills";

/** x, y and z. */
export type Triple = readonly [number, number, number];

/** A quaternion's x, y, z and w. */
export type Rotation = readonly [number, number, number, number];

/** How something is drawn. Empty names mean the default. */
export interface Look {
  material: string;
  /** A tint, as 0xRRGGBB. */
  color: number;
  prop: string;
}

/** A convex piece of an object, placed in the object's frame. A capsule is upright. */
export interface Part {
  form: "box" | "sphere" | "capsule" | "hull";
  /** Of the box round it. */
  size: Triple;
  /** A hull's, from its centre. */
  points: readonly Triple[];
  position: Triple;
  rotation: Rotation;
}

/** What a vehicle's drawing and camera need. */
export interface Vehicle {
  /** A cart's, a raft's or a trailer's. */
  drive: "ground" | "water" | "towed";
  /** Where a trailer is joined to what tows it, in its own frame. */
  hitch?: Triple;
  /** x and z on the deck; the first drives. */
  seats: readonly (readonly [number, number])[];
  eyeHeight: number;
  /** Where each spring is fixed, in the vehicle's frame: the front pair, then the back pair. A raft has none. */
  mounts: readonly Triple[];
  /** How far the ground is below a hub that touches it. */
  probeRadius: number;
}

/** It shines from an object's centre, unless its range is 0. */
export interface Light {
  color: number;
  range: number;
  strength: number;
}

/** What an object shows besides its look: level.Decor. */
export interface Decor {
  /** An asset, or empty. It repeats every so many metres, or with 0 is a sprite. */
  image: string;
  repeat: number;
  sign: string;
  light: Light;
  roof: boolean;
}

/** A line of guidance, with its conditions: level.Goal. */
export interface Goal {
  text: string;
  position?: Triple;
  keepsake: string;
  item: string;
  seated: boolean;
}

/** One authored thing. */
export interface WorldObject {
  id: string;
  /** Full sizes; zero for an item without a shape. */
  box: Triple;
  /** If set, they are its shape, and `box` is only the box round them. */
  parts?: readonly Part[];
  position: Triple;
  rotation: Rotation;
  look: Look;
  /** If set, it is drawn as this. */
  model?: PlacedModel;
  decor?: Decor;
  vehicle?: Vehicle;
  /** Set for an item. */
  slot?: string;
}

/** An opening to another room, entered by moving the way its yaw faces. */
export interface Doorway {
  id: string;
  position: Triple;
  yaw: number;
  width: number;
  height: number;
  /** Whether passing its plane crosses. */
  walkThrough: boolean;
}

/** The grid of a world's ground, centred on the origin. Its heights are each room's own: see `Ground`. */
export interface Terrain {
  samplesX: number;
  samplesZ: number;
  cell: number;
  look: Look;
  /** The names of the materials that surveys give by number. */
  materials: readonly string[];
  /** How many of each grow on 100 m² of open ground. */
  grass: number;
  trees: number;
}

/** Water that fills the whole world up to a height. */
export interface Sea {
  level: number;
}

/** The part of a world that never moves. */
export interface Level {
  objects: readonly WorldObject[];
  doorways: readonly Doorway[];
  terrain?: Terrain;
  sea?: Sea;
  skills?: readonly Skill[];
  goals?: readonly Goal[];
  noChat?: boolean;
  /** The release that it is an edit of. Objects that the two share are the very same. */
  revises?: string;
  /** The view that a player is given on coming in. */
  camera?: "chase" | "first-person";
}
