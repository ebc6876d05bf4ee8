import { Color, Vector3 } from "three";
import type { Ground } from "../../core/ground";
import type { Aim } from "./aim";
import type { Motes } from "./motes";

const beads = 28;
const tints = { ready: new Color(0xffe9a8), short: new Color(0xff7a3c), cooling: new Color(0x4a4034) };
const point = new Vector3();

/** Rings the ground that a skill would change. The ring lights up as its cooldown passes, and is orange if it falls short. */
export function drawMarker(
  motes: Pick<Motes, "add">,
  ground: Ground,
  aim: Aim,
  radius: number,
  readiness: number,
): void {
  const lit = aim.short ? tints.short : tints.ready;
  // It grows with distance, so that it can still be seen.
  const size = 0.045 + aim.distance * 0.003;
  for (let bead = 0; bead < beads; bead++) {
    const angle = (2 * Math.PI * bead) / beads;
    const [x, z] = [aim.at.x + Math.sin(angle) * radius, aim.at.z - Math.cos(angle) * radius];
    const y = ground.heightAt(x, z) + size;
    if (Number.isFinite(y)) motes.add("glow", point.set(x, y, z), size, bead < readiness * beads ? lit : tints.cooling);
  }
  motes.add("glow", point.copy(aim.at).setY(aim.at.y + size), size * 1.5, readiness < 1 ? tints.cooling : lit);
}
