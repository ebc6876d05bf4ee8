import { Color, Vector3 } from "three";
import type { Impact } from "../../core/skills";
import { Random } from "../art/random";
import type { Motes } from "./motes";

export const burstSeconds = 1.8;
const flashSeconds = 0.3;
const [puffs, flames, clods] = [14, 16, 30];
const gravity = 9.81;
const colors = {
  flash: new Color(0xfff0b8),
  fire: new Color(0xf5821f),
  dust: new Color(0xead9b8),
  earth: new Color(0x6f5438),
};
const [point, tint] = [new Vector3(), new Color()];

/** Draws an impact's dust, and a blast's flash and debris. It depends only on its age, so it keeps no particles. */
export function drawBurst(motes: Pick<Motes, "add">, impact: Impact, blasts: boolean, age: number): void {
  const { at, radius } = impact;
  const random = new Random(`burst ${impact.number}`);
  const place = (angle: number, out: number, up: number) =>
    point.set(at[0] + Math.cos(angle) * out, at[1] + up, at[2] + Math.sin(angle) * out);
  for (let puff = 0; puff < puffs; puff++) {
    const life = Math.min(1, age / (burstSeconds * random.between(0.6, 1)));
    const spread = 1 - (1 - life) ** 4;
    const out = random.between(0.15, 1);
    const up = (blasts ? (1.1 - out) * spread * 1.1 : 0) + life * 0.3;
    const size = random.between(0.2, 0.34) * Math.sqrt(spread) * (1 - life * life) * (blasts ? 1 : 0.6);
    tint.copy(colors.dust).multiplyScalar(random.between(0.8, 1.15));
    motes.add("puff", place(puff * 2.4, out * spread * radius, up * radius), size * radius, tint);
  }
  if (!blasts) return;
  for (let flame = 0, life = age / flashSeconds; flame < flames && life < 1; flame++) {
    const out = flame / flames;
    const reach = (0.45 + life * 0.55) * radius;
    tint.lerpColors(colors.flash, colors.fire, out);
    motes.add(
      "glow",
      place(flame * 2.4, out * reach * 0.7, (1 - out * out) * reach * 0.6),
      radius * (0.24 - out * 0.12) * (1 - life),
      tint,
    );
  }
  for (let clod = 0; clod < clods; clod++) {
    const [outward, upward, size] = [
      random.between(0.8, 2.4) * radius,
      random.between(5, 11),
      random.between(0.08, 0.22),
    ];
    const up = (upward - (gravity * age) / 2) * age;
    const shrunk = Math.min(1, 4 * (1 - age / burstSeconds));
    motes.add("clod", place(clod * 2.4, outward * age, up), size * shrunk, colors.earth, clod + age * outward * 2);
  }
}
