import type { Cast, Impact } from "../../core/skills";
import { burstSeconds, drawBurst } from "./burst";
import type { Motes } from "./motes";
import { drawShot, trailSeconds } from "./shot";

/** The most casts that are shown at once. The oldest give way. */
export const maxEffects = 32;
/** A shot whose impact is never heard, as when the player leaves its room, is dropped after this long. */
const longestFlightSeconds = 10;

/** One cast, of which either half may have been missed. Times are in milliseconds. */
interface Effect {
  room: string;
  number: number;
  shot?: { cast: Cast; since: number };
  burst?: { impact: Impact; blasts: boolean; since: number };
}

/** The shots in flight and the dust in the air, in every room. */
export class Effects {
  private effects: Effect[] = [];

  /** How many were under way at the last picture, or have begun since. */
  get size(): number {
    return this.effects.length;
  }

  launch(room: string, cast: Cast, now: number): void {
    this.effectOf(room, cast.number).shot = { cast, since: now };
  }

  land(room: string, impact: Impact, blasts: boolean, now: number): void {
    this.effectOf(room, impact.number).burst = { impact, blasts, since: now };
  }

  /** Adds a room's effects to the next picture. They age by the clock, so a hidden tab does not play them later. */
  draw(motes: Pick<Motes, "add">, room: string, now: number): void {
    const age = ({ since }: { since: number }) => Math.max(0, now - since) / 1000;
    this.effects = this.effects.filter(({ shot, burst }) =>
      burst ? age(burst) < burstSeconds : shot && age(shot) < longestFlightSeconds,
    );
    for (const { shot, burst } of this.effects.filter((effect) => effect.room === room)) {
      const landed = burst && age(burst);
      if (shot && (landed ?? 0) < trailSeconds) drawShot(motes, shot.cast, age(shot), landed);
      if (burst) drawBurst(motes, burst.impact, burst.blasts, age(burst));
    }
  }

  private effectOf(room: string, number: number): Effect {
    let effect = this.effects.find((other) => other.room === room && other.number === number);
    if (!effect) this.effects = [...this.effects.slice(1 - maxEffects), (effect = { room, number })];
    return effect;
  }
}
