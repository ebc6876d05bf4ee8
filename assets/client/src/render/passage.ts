import { Matrix4, Plane, Vector3 } from "three";
import type { Opening, Room } from "../core/frame";
import type { Doorway } from "../core/level";
import { placement } from "./art/model";
import { headroom } from "./props/arch";

/** What is cut at a doorway's plane is cut this far past it, so that the two halves leave no crack. */
const overlap = 0.01;

const [origin, heading] = [new Vector3(), new Vector3()];

/** An open doorway, seen from one of its two rooms. */
export class Passage {
  /** From this room's coordinates to the doorway's own, whose front is at +Z. */
  readonly intoDoorway: Matrix4;
  /** Keeps what is in front of the doorway, in this room's coordinates. */
  readonly cut: Plane;
  /** The same doorway, from the room beyond. */
  readonly reverse: Passage;
  readonly near: Doorway;
  readonly beyond: Room;
  /** From the coordinates of the room beyond to this one's. */
  readonly transform: Matrix4;
  readonly behind: boolean;

  constructor(
    readonly room: Room,
    { near, far, beyond, transform, behind }: Omit<Opening, "live">,
    reverse?: Passage,
  ) {
    [this.near, this.beyond, this.transform, this.behind] = [near, beyond, transform, behind];
    const frame = placement(near.position, [0, near.yaw, 0]);
    this.cut = new Plane(new Vector3(0, 0, 1), overlap).applyMatrix4(frame);
    this.intoDoorway = frame.invert();
    this.reverse =
      reverse ??
      new Passage(beyond, { near: far, far: near, beyond: room, transform: transform.clone().invert(), behind }, this);
  }

  toDoorway(point: Vector3, target: Vector3): Vector3 {
    return target.copy(point).applyMatrix4(this.intoDoorway);
  }

  /** How far a point is in front of the plane. */
  depthOf(point: Vector3): number {
    return this.cut.distanceToPoint(point) - overlap;
  }

  /** How far along a line it goes through the aperture, either way, or Infinity. */
  crossing(from: Vector3, direction: Vector3): number {
    this.toDoorway(from, origin);
    heading.copy(direction).transformDirection(this.intoDoorway);
    if (origin.z < 0 ? heading.z <= 0 : heading.z >= 0) return Infinity;
    const along = -origin.z / heading.z;
    const { x, y } = origin.addScaledVector(heading, along);
    return y > 0 && y < headroom(this.near, x) ? along : Infinity;
  }
}

/** The doorways of a room that can be seen through. The way just come takes the place of wherever its doorway leads. */
export function passagesOf(room: Room, openings: readonly Opening[], isStaged: (room: Room) => boolean): Passage[] {
  const open = openings.filter(({ live, behind, beyond }) => (live || behind) && isStaged(beyond));
  const first = (doorway: Doorway) =>
    open.find(({ near, behind }) => near === doorway && behind) ?? open.find(({ near }) => near === doorway);
  return open.filter((opening) => opening === first(opening.near)).map((opening) => new Passage(room, opening));
}
