import { Vector3, type PerspectiveCamera } from "three";
import type { Ground } from "../../core/ground";

/** The share of a skill's range that is aimed within. The server measures from where the player was a moment ago. */
const rangeShare = 0.95;
/** The line of sight is followed in this many steps, and the step that meets the ground is then halved. */
const [steps, halvings] = [128, 10];

/** Where a skill would land. */
export interface Aim {
  at: Vector3;
  /** From the player's feet. */
  distance: number;
  /** Whether the player looks beyond the skill's range, or at the sky, so that it falls short. */
  short: boolean;
}

const [sight, point] = [new Vector3(), new Vector3()];

/** The ground in the middle of the view, or the furthest in range beneath that line. There is none off the terrain. */
export function aimAt(ground: Ground, lens: PerspectiveCamera, feet: Vector3, range: number): Aim | undefined {
  lens.getWorldDirection(sight);
  const reach = range * rangeShare;
  const step = (reach + lens.position.distanceTo(feet)) / steps;
  const gapAt = (along: number) => {
    const { x, y, z } = point.copy(lens.position).addScaledVector(sight, along);
    return y - point.setY(ground.heightAt(x, z)).y;
  };
  let furthest: Vector3 | undefined;
  for (let along = step; along <= step * steps; along += step) {
    const landed = gapAt(along) <= 0;
    if (landed) gapAt(crossing(gapAt, along - step, along));
    const distance = point.distanceTo(feet);
    if (distance <= reach && landed) return { at: point.clone(), distance, short: false };
    if (distance <= reach) furthest = (furthest ?? new Vector3()).copy(point);
    if (landed) break;
  }
  return furthest && { at: furthest, distance: furthest.distanceTo(feet), short: true };
}

function crossing(gapAt: (along: number) => number, above: number, below: number): number {
  for (let i = 0; i < halvings; i++) {
    const middle = (above + below) / 2;
    if (gapAt(middle) > 0) above = middle;
    else below = middle;
  }
  return below;
}
