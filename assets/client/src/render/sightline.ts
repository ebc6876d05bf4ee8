import { Vector3 } from "three";
import { doorwayThickness, type Obstacles } from "./obstacles";
import type { Passage } from "./passage";

/** An open doorway, and what blocks the view beyond it. */
interface Way {
  passage: Passage;
  obstacles: Obstacles;
}

const [from, heading] = [new Vector3(), new Vector3()];

/** A straight line that may go through a doorway, into another room. It is given in the first room's coordinates. */
export class Sightline {
  /** How far along it goes through the aperture, or Infinity. */
  crossing = Infinity;
  startsBeyond = false;
  private readonly origin = new Vector3();
  private readonly direction = new Vector3();
  private here!: Obstacles;
  private way: Way | undefined;

  within(here: Obstacles, way: Way | undefined, startsBeyond: boolean): this {
    [this.here, this.way, this.startsBeyond] = [here, way, startsBeyond];
    return this;
  }

  /** `direction` is a unit. */
  aim(origin: Vector3, direction: Vector3): this {
    this.origin.copy(origin);
    this.direction.copy(direction);
    const passage = this.way?.passage;
    // From behind, in its own room, a doorway is closed.
    const open = passage && passage.depthOf(origin) < 0 === this.startsBeyond;
    this.crossing = open ? passage.crossing(origin, direction) : Infinity;
    return this;
  }

  /** How far, up to `limit`, a ball of radius `margin` can go. */
  clearance(limit: number, margin: number): number {
    const { crossing, way } = this;
    const before = this.leg(0, this.startsBeyond);
    if (crossing === Infinity || !way) return before.clearance(from, heading, limit, margin);
    // The closed doorway is among the obstacles, and a wall may stand flush behind it: the ball stops short of both.
    const slant = Math.abs(way.passage.cut.normal.dot(this.direction));
    for (const radius of [margin, 0]) {
      const stretch = Math.min(limit, crossing - (radius + doorwayThickness) / slant);
      const clear = stretch > 0 ? before.clearance(from, heading, stretch, radius) : stretch;
      if (clear < stretch) return clear;
    }
    if (limit <= crossing) return limit;
    const after = this.leg(crossing, !this.startsBeyond).clearance(from, heading, limit - crossing, margin);
    return after < limit - crossing ? crossing + after : limit;
  }

  /** The furthest distance, up to `limit`, at which such a ball can stop without being in something slender. */
  shortOfSlender(limit: number, margin: number): number {
    const [start, beyond] = limit > this.crossing ? [this.crossing, !this.startsBeyond] : [0, this.startsBeyond];
    return start + this.leg(start, beyond).shortOfSlender(from, heading, limit - start, margin);
  }

  /** Sets `from` and `heading` to the line from some way along, as one room has it, and returns that room's obstacles. */
  private leg(along: number, beyond: boolean): Obstacles {
    from.copy(this.origin).addScaledVector(heading.copy(this.direction), along);
    if (!beyond || !this.way) return this.here;
    const { transform } = this.way.passage.reverse;
    from.applyMatrix4(transform);
    heading.transformDirection(transform);
    return this.way.obstacles;
  }
}
