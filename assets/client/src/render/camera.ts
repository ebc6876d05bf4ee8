import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Frame, Thing } from "../core/frame";
import { SeatEasing } from "./easing";
import type { Obstacles } from "./obstacles";
import type { Passage } from "./passage";
import { headroom } from "./props/arch";
import { Sightline } from "./sightline";

/** In degrees, from the picture's top to its bottom. */
export const fov = { usual: 58, upright: 74 };
export const standingEyeHeight = 1.62;
const fallenEyeHeight = 0.6;
/** The chase camera's distance behind the eyes, and its height above them, and how much further down it looks. */
const onFoot = { back: 4.2, up: 0.95, tilt: 0.15 };
const aboard = { back: 6.4, up: 1.7, tilt: 0.26 };
/** The gap that it keeps from walls, which covers its near plane. */
const margin = 0.25;
/** Nearer than this, the player's own head would fill the view. */
const crowded = 0.9;

/** It ducks for a doorway from this many metres, and this many seconds, before the eyes reach it. */
const duckFrom = { metres: 2.5, seconds: 0.6 };
/** It stays in the room that was left only while its line is this far from the doorway's sides. */
const elbowRoom = 0.5;

/** The doorway that the player is in or near. */
export interface Threshold {
  passage: Passage;
  /** What blocks the view beyond it. */
  obstacles: Obstacles;
  /** Whether the player came up to it from the front, or out of it, so that eyes behind its plane are in the room beyond. */
  threaded: boolean;
}

const up = new Vector3(0, 1, 0);
const local = new Vector3();

/**
 * Follows the player from behind, or sees with their eyes. It keeps no position from one frame to the next, only
 * lengths, so it carries on as it was when a doorway changes the player's coordinates.
 */
export class Camera {
  /** Placed in the coordinates of the player's room, even while it is `beyond`. */
  readonly lens = new PerspectiveCamera(fov.usual, 1, 0.1, 600);
  firstPerson = false;
  /** Whether the player's own body is in the way. */
  hidesSelf = false;
  /** Set while the lens is on the other side of a doorway from the player. */
  beyond: Passage | undefined;
  private readonly eye = new Vector3();
  private readonly pivot = new Vector3();
  private readonly direction = new Vector3();
  private readonly line = new Sightline();
  /** From 0 on foot to 1 seated. */
  private seated = 0;
  /** From 0 upright to 1 lying where they were thrown. */
  private fallen = 0;
  private readonly easing = new SeatEasing();
  private back = Infinity;
  /** How much lower it is than usual, to pass under an arch. */
  private duck = 0;

  /** Takes the next view as it is, with no easing from the last. */
  cut(): void {
    this.back = Infinity;
    this.duck = 0;
  }

  follow(self: Thing, gaze: Frame["gaze"], obstacles: Obstacles, seconds: number, threshold?: Threshold): void {
    const eyeHeight = self.vehicle?.about.object?.vehicle?.eyeHeight;
    this.fallen = MathUtils.damp(this.fallen, Number(self.limp && self.grounded), 5, seconds);
    if (eyeHeight === undefined) this.eye.set(0, MathUtils.lerp(standingEyeHeight, fallenEyeHeight, this.fallen), 0);
    else this.eye.set(0, eyeHeight, 0).applyQuaternion(self.rotation);
    this.easing.advance(self, this.eye.add(self.position), seconds);
    this.eye.add(this.easing.offset);
    const eyeBeyond = threshold?.threaded === true && threshold.passage.depthOf(this.eye) < 0;
    this.line.within(obstacles, threshold, eyeBeyond);
    let lensBeyond = eyeBeyond;
    if (this.firstPerson || self.flying) {
      this.lens.position.copy(this.eye);
      this.lens.rotation.set(gaze.pitch, gaze.yaw, 0, "YXZ");
    } else {
      this.chase(self, gaze, seconds, threshold);
      lensBeyond = eyeBeyond !== this.back > this.line.crossing;
    }
    this.beyond = lensBeyond ? threshold?.passage : undefined;
    this.hidesSelf = this.lens.position.distanceTo(this.eye) < crowded;
    this.lens.updateMatrixWorld();
  }

  private chase(self: Thing, { yaw, pitch }: Frame["gaze"], seconds: number, threshold: Threshold | undefined): void {
    const { line, direction } = this;
    const seated = Number(self.vehicle !== undefined);
    this.seated = this.back === Infinity ? seated : MathUtils.damp(this.seated, seated, 4, seconds);
    const wanted = MathUtils.lerp(onFoot.back, aboard.back, this.seated);
    direction.set(Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
    const usualRise = MathUtils.lerp(onFoot.up, aboard.up, this.seated);
    const duck = threshold ? this.duckFor(threshold, self, usualRise) : 0;
    this.duck = MathUtils.damp(this.duck, duck, duck > this.duck ? 8 : 3, seconds);
    const rise = line.aim(this.eye, up).clearance(Math.max(0, usualRise - this.duck), margin * 1.1);
    const pivot = this.pivot.copy(this.eye).addScaledVector(up, rise);
    const clear = line.aim(pivot, direction).clearance(wanted, margin);
    const easeTo = Math.min(clear, threshold ? this.leash(threshold.passage) : Infinity);
    // In at once, so never inside a wall; out gently.
    this.back = Math.min(clear, this.back === Infinity ? easeTo : MathUtils.damp(this.back, easeTo, 4, seconds));
    this.back = line.shortOfSlender(this.back, margin);
    this.lens.position.copy(pivot).addScaledVector(direction, this.back);
    // Pushed in by a wall, it looks further down, to keep the traveler in the picture.
    const squeeze = Math.min(0.5, Math.atan2(rise, this.back) - Math.atan2(rise, wanted)) * Math.cos(pitch);
    const tilt = MathUtils.lerp(onFoot.tilt, aboard.tilt, this.seated) * (1 - this.duck / usualRise / 2);
    this.lens.rotation.set(pitch - tilt - squeeze, yaw, 0, "YXZ");
  }

  /** How far to come down, for the line from the pivot to the lens to fit under the arch. */
  private duckFor({ passage, threaded }: Threshold, self: Thing, usualRise: number): number {
    const { x, y, z } = passage.toDoorway(this.eye, local);
    const near = duckFrom.metres + (self.vehicle ?? self).velocity.length() * duckFrom.seconds;
    if (!threaded || !(this.beyond ?? z < near)) return 0;
    const climb = this.beyond ? Math.max(0, this.direction.y) * Math.abs(z) : 0;
    const room = headroom(passage.near, Math.min(Math.abs(x) + margin, passage.near.width / 2));
    return MathUtils.clamp(y + usualRise + climb + 2 * margin - room, 0, usualRise);
  }

  /** How far back it may ease. It comes through after the player before the doorway's frame cuts its line. */
  private leash(passage: Passage): number {
    const { crossing } = this.line;
    if (crossing === Infinity || this.line.startsBeyond) return Infinity;
    passage.toDoorway(local.copy(this.pivot).addScaledVector(this.direction, crossing), local);
    const { near } = passage;
    const roomy = local.y < headroom(near, Math.abs(local.x) + Math.min(elbowRoom, near.width / 6));
    return passage.behind && roomy ? Infinity : Math.max(0, crossing - margin);
  }
}
