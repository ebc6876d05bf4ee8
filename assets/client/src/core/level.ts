// What the Go client says about a world. netcode/browser/internal/page writes these shapes.

/** x, y and z. */
export type Triple = readonly [number, number, number];

/** How something is drawn. Empty names mean the default. */
export interface Look {
  material: string;
  /** A tint, as 0xRRGGBB. */
  color: number;
  prop: string;
}

/** What a cart's drawing and camera need. */
export interface Vehicle {
  /** x and z on the deck; the first drives. */
  seats: readonly (readonly [number, number])[];
  eyeHeight: number;
  /** Where each spring is fixed, in the cart's frame: the front pair, then the back pair. */
  mounts: readonly Triple[];
  /** How far the ground is below a hub that touches it. */
  probeRadius: number;
}

/** One authored thing. */
export interface WorldObject {
  id: string;
  /** Full sizes; zero for an item without a shape. */
  box: Triple;
  position: Triple;
  rotation: readonly [number, number, number, number];
  look: Look;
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
}

/** A grid of heights centred on the origin, x running fastest. */
export interface Terrain {
  samplesX: number;
  samplesZ: number;
  cell: number;
  /** Empty when the terrain is flat at 0. */
  heights: ArrayLike<number>;
  look: Look;
}

/** The part of a world that never moves. */
export interface Level {
  objects: readonly WorldObject[];
  doorways: readonly Doorway[];
  terrain?: Terrain;
}
