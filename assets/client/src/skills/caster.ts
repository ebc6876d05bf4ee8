import type { Frame } from "../core/frame";
import type { Triple } from "../core/level";
import type { SkillEvent } from "../core/skills";
import type { Aim } from "../render/skills/aim";
import type { Effects } from "../render/skills/effects";
import type { Mixer } from "../sound/mixer";
import type { Sound } from "../sound/voices";
import type { Belt } from "./belt";

/** What a caster works through. */
export interface Means {
  use(skill: string, x: number, z: number): void;
  notify(text: string): void;
  effects: Pick<Effects, "launch" | "land">;
  sounds: { play(...sound: Parameters<Mixer["play"]>): unknown };
}

/** Casts the player's skills, and shows and sounds everyone's. Only events do that: a change of ground does not. */
export class Caster {
  /** How many of each have been played. */
  readonly counts = { casts: 0, impacts: 0 };
  /** The room that events are of. Just after a doorway, the frame's is a round trip ahead of it. */
  room = "";

  constructor(
    private readonly frame: Frame,
    readonly belt: Belt,
    private readonly means: Means,
  ) {}

  /** Asks for the chosen skill, where it is aimed. */
  use(aim: Aim | undefined): void {
    const skill = this.belt.chosen;
    if (skill && aim) this.means.use(skill.id, aim.at.x, aim.at.z);
    else if (skill) this.means.notify(`${skill.label}: aim at the ground.`);
  }

  hear(event: SkillEvent, now: number): void {
    const { frame, means, room } = this;
    const skill = frame.rooms.find(({ id }) => id === room)?.level?.skills?.find(({ id }) => id === event.skill);
    switch (event.type) {
      case "cast":
        this.counts.casts++;
        if (event.caster === frame.self?.about.key) this.belt.cast(event.skill, now);
        if (!event.caster) break;
        means.effects.launch(room, { ...event, from: this.placeOf(event.caster) ?? event.from }, now);
        this.sound("shot", event.from);
        break;
      case "impact":
        this.counts.impacts++;
        means.effects.land(room, event, skill?.blasts ?? true, now);
        this.sound(skill?.blasts === false ? "rumble" : "blast", event.at);
        break;
      case "refused":
        means.notify(`${skill?.label ?? event.skill}: ${event.reason}.`);
        break;
    }
  }

  /** Where a traveler is drawn. One who is driving has left the place that the server names. */
  private placeOf(key: string): Triple | undefined {
    if (this.frame.room?.id !== this.room) return undefined;
    return this.frame.things.find(({ about }) => about.key === key)?.position.toArray();
  }

  private sound(sound: Sound, [x, y, z]: Triple): void {
    if (this.frame.room?.id === this.room) this.means.sounds.play(sound, { at: { x, y, z } });
  }
}
