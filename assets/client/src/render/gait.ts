import { MathUtils } from "three";
import type { Thing } from "../core/frame";

/** Radians of a stride's cycle for each metre walked. */
const cadence = 2.7;
const fullSpeed = 4;
const maxHeadTurn = 1.3;
const easingRate = 6;
/** Radians of a swimming stroke for each second, and the speed at which a swimmer lies flat. */
const strokeRate = 4.2;
const fullSwimSpeed = 1.2;

/** The angle that is the same turn, between -π and π. */
export function wrapAngle(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

/** An angle that keeps growing. Its sine and cosine serve every joint. */
class Cycle {
  sin = 0;
  cos = 1;
  private angle = 0;

  advance(radians: number): void {
    this.angle += radians;
    this.sin = Math.sin(this.angle);
    this.cos = Math.cos(this.angle);
  }
}

/** How a traveler's body is moving. It turns the room's plain facts into joint angles; forward is positive. */
export class Gait {
  /** The way the body faces. */
  heading: number;
  /** From 0 standing to 1 seated. */
  sitting: number;
  private stride = 0;
  private airborne = 0;
  /** From 0 out of the water to 1 swimming. */
  private afloat = 0;
  /** From 0 treading water to 1 lying on it. */
  private prone = 0;
  private readonly stroke = new Cycle();
  private readonly step = new Cycle();
  private crossings: number;
  /** How far the gaze was to the left of the body. */
  private twist = 0;

  constructor(private readonly traveler: Thing) {
    this.heading = traveler.gaze.yaw;
    this.crossings = traveler.crossings;
    this.sitting = Number(traveler.vehicle !== undefined);
  }

  advance(seconds: number): void {
    const { velocity, vehicle, grounded, swimming, gaze, rotation, crossings } = this.traveler;
    // A doorway turns the gaze and the body alike.
    if (crossings !== this.crossings) this.heading = gaze.yaw - this.twist;
    this.crossings = crossings;
    const speed = vehicle ? 0 : Math.sqrt(velocity.x ** 2 + velocity.z ** 2);
    // The share of the way to its aim that something goes: lying down is slow, and the rest twice as fast.
    const slow = 1 - Math.exp(-easingRate * seconds);
    const fast = slow * (2 - slow);
    this.sitting += fast * (Number(vehicle !== undefined) - this.sitting);
    this.airborne += fast * (Number(!grounded && !vehicle && !swimming) - this.airborne);
    this.afloat += fast * (Number(swimming) - this.afloat);
    this.prone += slow * ((swimming ? Math.min(1, speed / fullSwimSpeed) : 0) - this.prone);
    this.stride += fast * ((grounded && !swimming ? Math.min(1, speed / fullSpeed) : 0) - this.stride);
    if (this.afloat > 0) this.stroke.advance(strokeRate * seconds);
    this.step.advance(speed * cadence * seconds);
    if (vehicle) {
      this.heading = 2 * Math.atan2(rotation.y, rotation.w);
    } else if (speed > 0.6) {
      this.heading += fast * wrapAngle(Math.atan2(-velocity.x, -velocity.z) - this.heading);
    } else {
      // At rest the body turns only as far as the neck needs it to.
      this.heading += fast * (wrapAngle(gaze.yaw - this.heading) - this.headTurn);
    }
    this.twist = gaze.yaw - this.heading;
  }

  get headTurn(): number {
    return MathUtils.clamp(wrapAngle(this.traveler.gaze.yaw - this.heading), -maxHeadTurn, maxHeadTurn);
  }

  /** How far the hips sink as the legs part, or as a swimmer lies down. */
  get dip(): number {
    return this.stride * 0.06 * this.step.sin ** 2 + this.prone * 0.05;
  }

  get lean(): number {
    return this.stride * 0.12;
  }

  /** How far a swimmer's whole body tips forward, about the neck. */
  get dive(): number {
    return this.afloat * 0.2 + this.prone * 1.1;
  }

  /** `side` is -1 for the left and 1 for the right. */
  hip(side: number): number {
    const step = side * this.step.sin * this.stride * 0.7;
    const kick = this.afloat * (0.4 + side * this.stroke.sin * this.stroke.cos * 0.6) - this.prone * 0.45;
    return this.sitting * 1.45 + step + this.airborne * (0.45 + side * 0.3) + kick;
  }

  knee(side: number): number {
    const step = (0.2 + Math.max(0, side * this.step.cos)) * this.stride;
    const kick = this.afloat * (0.7 + side * (1 - 2 * this.stroke.sin ** 2) * 0.25) - this.prone * 0.4;
    return -(this.sitting * 1.2 + step + this.airborne * 0.9 + kick);
  }

  shoulder(side: number): number {
    const swing = side * this.step.sin * this.stride * 0.75;
    const reach = this.afloat * 1.35 + this.prone * (1.3 + 0.25 * this.stroke.cos);
    return this.sitting * (this.traveler.seat === 0 ? 1.3 : 0.6) - swing + reach;
  }

  /** How far the arms are held out sideways. A swimmer sweeps them in a breaststroke. */
  get spread(): number {
    return 0.2 * (1 - this.sitting) + this.airborne * 0.6 + this.afloat * (0.55 + 0.7 * this.stroke.sin);
  }
}
