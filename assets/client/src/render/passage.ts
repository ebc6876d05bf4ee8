import { Matrix4, Plane, Vector3 } from "three";
import type { Opening, Room, Thing } from "../core/frame";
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

/** A traveler has left a doorway when this far from it. */
const clearOfDoorway = 2;

/** Chooses what each doorway shows. The way just come may lead on to a third room, which it shows once the crossing is over. */
export class Passages {
  private crossings = 0;
  private arriving = false;

  /** Those of the traveler's room. `trailing` says that the camera has yet to follow. */
  of(room: Room, self: Thing, openings: readonly Opening[], trailing: boolean): Passage[] {
    const open = openings.filter(({ live, behind }) => live || behind).map((opening) => new Passage(room, opening));
    const inDoorway = open.some((passage) => passage.behind && passage.depthOf(self.position) < clearOfDoorway);
    this.arriving = self.crossings !== this.crossings || (this.arriving && (trailing || inDoorway));
    this.crossings = self.crossings;
    const chosen = (doorway: Doorway) =>
      open.find(({ near, behind }) => near === doorway && behind === this.arriving) ??
      open.find(({ near }) => near === doorway);
    return open.filter((passage) => passage === chosen(passage.near));
  }
}
