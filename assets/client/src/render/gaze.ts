import { MathUtils, Quaternion, Vector3 } from "three";
import type { HeldGaze } from "../core/model";

/** How far a neck turns, in radians. */
const most = { yaw: 1.6, pitch: 1.2 };
const [way, inward] = [new Vector3(), new Quaternion()];

/** The angles of a held gaze, to the left and up, for a head on a body whose forward is -Z. */
export function anglesOf(gaze: HeldGaze, head: Vector3, body: Quaternion): { yaw: number; pitch: number } {
  let angles;
  if ("at" in gaze) {
    const { x, y, z } = ("x" in gaze.at ? way.copy(gaze.at) : way.set(...gaze.at))
      .sub(head)
      .applyQuaternion(inward.copy(body).invert());
    angles = { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
  }
  const { yaw = 0, pitch = 0 } = angles ?? (gaze as { yaw?: number; pitch?: number });
  return { yaw: MathUtils.clamp(yaw, -most.yaw, most.yaw), pitch: MathUtils.clamp(pitch, -most.pitch, most.pitch) };
}
