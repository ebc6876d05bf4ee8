import { Matrix4, Quaternion, Vector3 } from "three";
import type { Thing } from "../core/frame";
import { build } from "./props/traveler";

/** The frames of a traveler's parts. Each pair is the left and the right. */
export class Skeleton {
  readonly chest = new Matrix4();
  readonly head = new Matrix4();
  readonly thighs = [new Matrix4(), new Matrix4()] as const;
  readonly boots = [new Matrix4(), new Matrix4()] as const;
  readonly sleeves = [new Matrix4(), new Matrix4()] as const;
  readonly all = [this.chest, this.head, ...this.thighs, ...this.boots, ...this.sleeves];
}

/** How far one can go from a point in a direction before the scenery, up to a limit. */
export type Clearance = (from: Vector3, direction: Vector3, limit: number) => number;

class Joint {
  readonly before = new Vector3();
  constructor(
    readonly at: Vector3,
    readonly radius: number,
  ) {}
}

const stepSeconds = 1 / 60;
const maxSteps = 30;
const gravity = 9.81;
/** How fast a thrown body tumbles, in radians a second. */
const tumble = 5;
const riseSeconds = 0.5;
const [a, b, across, upright, back] = [new Vector3(), new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [turn, otherTurn, unscaled] = [new Quaternion(), new Quaternion(), new Vector3(1, 1, 1)];

/**
 * A body that has gone limp: points joined by rods, moved by Verlet's method. Only its looks are worked out here.
 * It is kept about the traveler's feet, wherever the server has those, so every player sees it in the same place.
 */
export class Ragdoll {
  /** From 1 while the traveler is limp, to 0 once they are up. */
  weight = 1;
  private readonly head: Joint;
  private readonly sides: Record<"shoulder" | "hip" | "hand" | "knee" | "foot", Joint>[];
  private readonly joints: Joint[];
  private readonly rods: { ends: readonly [Joint, Joint]; least: number; most: number }[] = [];
  private readonly velocity: Vector3;
  private readonly skeleton = new Skeleton();
  private due = 0;

  constructor(
    private readonly traveler: Thing,
    heading: number,
  ) {
    const hips = build.thigh + build.shin;
    const facing = new Quaternion().setFromAxisAngle(a.set(0, 1, 0), heading);
    const joint = (radius: number, x: number, y: number, z = 0) =>
      new Joint(new Vector3(x, y, z).applyQuaternion(facing), radius);
    this.head = joint(0.18, 0, hips + build.neck + 0.17);
    this.sides = [-1, 1].map((side) => ({
      shoulder: joint(0.2, side * 0.22, hips + build.shoulder - 0.04),
      hip: joint(0.18, side * 0.1, hips),
      hand: joint(0.06, side * 0.6, hips + build.shoulder + 0.2, side * 0.2),
      knee: joint(0.08, side * 0.14, hips - 0.3, -0.23),
      foot: joint(0.08, side * 0.2, hips - 0.7, side * 0.06 - 0.1),
    }));
    this.joints = [this.head, ...this.sides.flatMap((side) => Object.values(side))];
    this.join();
    this.velocity = traveler.velocity.clone();
    // Head over heels, the way that they are going.
    const spin = b
      .set(0, 0, -0.01)
      .applyQuaternion(facing)
      .add(this.velocity)
      .setY(0)
      .normalize()
      .cross(a.set(0, -tumble, 0));
    for (const { at, before } of this.joints) {
      before.copy(at).addScaledVector(
        a
          .copy(at)
          .setY(at.y - hips)
          .cross(spin),
        stepSeconds,
      );
    }
  }

  advance(seconds: number, clearance?: Clearance): void {
    const { limp, velocity, grounded, swimming, position } = this.traveler;
    this.weight = limp ? 1 : Math.max(0, this.weight - seconds / riseSeconds);
    if (!limp) return;
    // The limbs go on as they were when the body is stopped.
    const jolt = a.subVectors(velocity, this.velocity).multiplyScalar(grounded ? stepSeconds / 2 : 0);
    for (const { before } of this.joints) before.add(jolt.clampLength(0, 0.06));
    this.velocity.copy(velocity);
    for (this.due = Math.min(this.due + seconds, maxSteps * stepSeconds); this.due > 0; this.due -= stepSeconds) {
      this.step(swimming ? 1.15 : 0, grounded || swimming);
    }
    if (!clearance) return;
    const centre = b.copy(position).setY(position.y + 0.6);
    for (const { at, before, radius } of this.joints) {
      const gap = a.set(at.x, 0, at.z).length();
      const over = gap + radius - clearance(centre, a.normalize(), gap + radius);
      if (over > 0) for (const point of [at, before]) point.addScaledVector(a, -Math.min(over, gap));
    }
  }

  /** Mixes its pose into a skeleton, by its weight. */
  blendInto(posed: Skeleton): void {
    this.pose();
    const share = this.weight * this.weight * (3 - 2 * this.weight);
    posed.all.forEach((frame, i) => {
      const limp = this.skeleton.all[i] ?? frame;
      a.setFromMatrixPosition(frame).lerp(b.setFromMatrixPosition(limp).add(this.traveler.position), share);
      frame.compose(a, turn.setFromRotationMatrix(frame).slerp(otherTurn.setFromRotationMatrix(limp), share), unscaled);
    });
  }

  private join(): void {
    const rod = (from: Joint, to: Joint, least = 1, most = 1, length = from.at.distanceTo(to.at)) =>
      this.rods.push({ ends: [from, to], least: length * least, most: length * most });
    const trunk = this.sides.flatMap(({ shoulder, hip }) => [shoulder, hip]);
    trunk.forEach((from, i) => trunk.slice(i + 1).forEach((to) => rod(from, to)));
    for (const { shoulder, hip, hand, knee, foot } of this.sides) {
      rod(this.head, shoulder);
      rod(this.head, hip, 0.97);
      rod(shoulder, hand, 1, 1, build.arm);
      rod(hip, knee, 1, 1, build.thigh);
      rod(knee, foot, 1, 1, build.shin);
      // These keep it from folding up.
      rod(hip, foot, 0.75, 2);
      rod(shoulder, knee, 0.85, 2);
      rod(hip, hand, 0.4, 2);
    }
  }

  /** In the air the feet fall as fast as the rest, so there is no weight to feel. */
  private step(floor: number, landed: boolean): void {
    for (const { at, before } of this.joints) {
      a.subVectors(at, before).multiplyScalar(0.99);
      before.copy(at);
      at.add(a).y -= landed ? gravity * stepSeconds ** 2 : 0;
    }
    for (let pass = 0; pass < 6; pass++) {
      for (const { ends, least, most } of this.rods) {
        const length = a.subVectors(ends[1].at, ends[0].at).length();
        a.multiplyScalar(length && (length - Math.min(most, Math.max(least, length))) / length / 2);
        ends[0].at.add(a);
        ends[1].at.sub(a);
      }
      for (const { at, before, radius } of this.joints) {
        if (at.y >= floor + radius) continue;
        at.y = floor + radius;
        before.lerp(at, 0.15);
      }
    }
    const drift = this.middle("hip", a).setY(0).multiplyScalar(0.2);
    for (const { at, before } of this.joints) for (const point of [at, before]) point.sub(drift);
  }

  private middle(name: "hip" | "shoulder", target: Vector3): Vector3 {
    return this.sides.reduce((sum, side) => sum.addScaledVector(side[name].at, 0.5), target.set(0, 0, 0));
  }

  private pose(): void {
    const { skeleton, sides } = this;
    const sideways = sides.reduce((sum, { shoulder }, i) => sum.addScaledVector(shoulder.at, 2 * i - 1), new Vector3());
    /** A part's y runs from `low` to `high`. */
    const span = (frame: Matrix4 | undefined, origin: Vector3, low: Vector3, high: Vector3) => {
      upright.subVectors(high, low).normalize();
      back.crossVectors(sideways, upright).addScalar(1e-6).normalize();
      frame?.makeBasis(across.crossVectors(upright, back), upright, back).setPosition(origin);
    };
    span(skeleton.chest, this.middle("hip", a), a, this.middle("shoulder", b));
    span(skeleton.head, a.addScaledVector(upright, build.neck), b, this.head.at);
    sides.forEach(({ shoulder, hip, hand, knee, foot }, i) => {
      span(skeleton.thighs[i], hip.at, knee.at, hip.at);
      span(skeleton.boots[i], knee.at, foot.at, knee.at);
      span(skeleton.sleeves[i], shoulder.at, hand.at, shoulder.at);
    });
  }
}
