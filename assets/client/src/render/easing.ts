import { Vector3 } from "three";
import type { Thing } from "../core/frame";

const rate = 9;
/** A longer way is a rescue or a teleport, and is not eased. */
const furthest = 4;

/** Smooths the jump that a point of a traveler makes as they take a seat or leave it. */
export class SeatEasing {
  /** From where the point is to where it is drawn. */
  readonly offset = new Vector3();
  /** Falls from 1, at the change of seat. */
  share = 0;
  private readonly last = new Vector3();
  private was: { vehicle: Thing | undefined; crossings: number } | undefined;

  /** Takes where the point is now, and reports whether an easing has just begun. */
  advance({ vehicle, crossings }: Thing, point: Vector3, seconds: number): boolean {
    const { was, offset, last } = this;
    const begins = was !== undefined && was.vehicle !== vehicle;
    if (begins) {
      offset.subVectors(last, point);
      this.share = 1;
    }
    const goesOn = this.share > 0 && was?.crossings === crossings && offset.length() < furthest;
    const kept = goesOn ? Math.exp(-rate * seconds) : 0;
    offset.multiplyScalar(kept);
    this.share *= kept;
    last.addVectors(point, offset);
    if (begins || was?.crossings !== crossings) this.was = { vehicle, crossings };
    return begins;
  }
}
