import { Color, MathUtils, Vector3 } from "three";
import type { Cast } from "../../core/skills";
import type { Motes } from "./motes";

/** A shot covers most of its way in this long, and the rest ever more slowly: only its impact ends it. */
const flightSeconds = 0.3;
/** How long the trail stays after the impact. A quick commit leaves nothing else to see. */
export const trailSeconds = 0.5;
const handHeight = 1.4;
const sparks = 36;
const [hot, cool] = [new Color(0xfff3c0), new Color(0xf08a30)];
const [point, target, tint] = [new Vector3(), new Vector3(), new Color()];

/** Draws a shot and its trail. `landed` is the time since its impact, if there has been one. Times are in seconds. */
export function drawShot(motes: Pick<Motes, "add">, { from, at }: Cast, age: number, landed?: number): void {
  const head = landed === undefined ? 1 - Math.exp((-2 * age) / flightSeconds) : 1;
  const faded = (landed ?? 0) / trailSeconds;
  const arc = (share: number) => {
    point.set(...from).setY(from[1] + handHeight);
    const rise = point.distanceTo(target.set(...at)) * 0.6 * share * (1 - share);
    return point.lerp(target, share).setY(point.y + rise);
  };
  for (let spark = 1; spark <= head * sparks; spark++) {
    const warmth = MathUtils.clamp(1 - (head - spark / sparks) - faded, 0, 1);
    motes.add("glow", arc(spark / sparks), 0.12 * warmth, tint.lerpColors(cool, hot, warmth));
  }
  if (landed === undefined) motes.add("glow", arc(head), 0.28, hot);
}
