import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Frame, Thing } from "../core/frame";
import type { Obstacles } from "./obstacles";

const standingEyeHeight = 1.62;
/** The chase camera's distance behind the eyes, and its height above them, and how much further down it looks. */
const onFoot = { back: 4.2, up: 0.95, tilt: 0.15 };
const aboard = { back: 6.4, up: 1.7, tilt: 0.26 };
/** The gap that it keeps from walls, which covers its near plane. */
const margin = 0.25;
/** Nearer than this, the player's own head would fill the view. */
const crowded = 0.9;

const up = new Vector3(0, 1, 0);

/** Follows the player from behind, or sees with their eyes. */
export class Camera {
  readonly lens = new PerspectiveCamera(58, 1, 0.1, 600);
  firstPerson = false;
  /** Whether the player's own body is in the way. */
  hidesSelf = false;
  private readonly eye = new Vector3();
  private readonly pivot = new Vector3();
  private readonly direction = new Vector3();
  /** From 0 on foot to 1 seated. */
  private seated = 0;
  private back = Infinity;

  /** Takes the next view as it is, with no easing from the last. */
  cut(): void {
    this.back = Infinity;
  }

  follow(self: Thing, { yaw, pitch }: Frame["gaze"], obstacles: Obstacles, seconds: number): void {
    const eyeHeight = self.vehicle?.about.object?.vehicle?.eyeHeight;
    if (eyeHeight === undefined) this.eye.set(0, standingEyeHeight, 0);
    else this.eye.set(0, eyeHeight, 0).applyQuaternion(self.rotation);
    this.eye.add(self.position);
    if (this.firstPerson) {
      this.lens.position.copy(this.eye);
      this.lens.rotation.set(pitch, yaw, 0, "YXZ");
    } else {
      this.chase(yaw, pitch, self.vehicle !== undefined, obstacles, seconds);
    }
    this.hidesSelf = this.lens.position.distanceTo(this.eye) < crowded;
    this.lens.updateMatrixWorld();
  }

  private chase(yaw: number, pitch: number, seated: boolean, obstacles: Obstacles, seconds: number): void {
    this.seated = this.back === Infinity ? Number(seated) : MathUtils.damp(this.seated, Number(seated), 4, seconds);
    const wanted = MathUtils.lerp(onFoot.back, aboard.back, this.seated);
    const rise = obstacles.clearance(this.eye, up, MathUtils.lerp(onFoot.up, aboard.up, this.seated), margin * 1.1);
    const pivot = this.pivot.copy(this.eye).addScaledVector(up, rise);
    this.direction.set(Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
    const clear = obstacles.clearance(pivot, this.direction, wanted, margin);
    // In at once, so never inside a wall; out gently.
    this.back = clear < this.back ? clear : MathUtils.damp(this.back, clear, 4, seconds);
    this.back = obstacles.shortOfSlender(pivot, this.direction, this.back, margin);
    this.lens.position.copy(pivot).addScaledVector(this.direction, this.back);
    // Pushed in by a wall, it looks further down, to keep the traveler in the picture.
    const squeeze = Math.min(0.5, Math.atan2(rise, this.back) - Math.atan2(rise, wanted)) * Math.cos(pitch);
    const tilt = MathUtils.lerp(onFoot.tilt, aboard.tilt, this.seated);
    this.lens.rotation.set(pitch - tilt - squeeze, yaw, 0, "YXZ");
  }
}
