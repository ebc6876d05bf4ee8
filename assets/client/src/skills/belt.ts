import type { Skill } from "../core/skills";

/** One of the world's skills, as the player has it. */
export interface Slot {
  skill: Skill;
  chosen: boolean;
  /** How much of its cooldown has passed, from 0 to 1. */
  readiness: number;
}

/** Which skill the player has chosen, and when each was last cast. The server alone decides whether one may be used. */
export class Belt {
  private skills: readonly Skill[] = [];
  private chosenId = "";
  private readonly castAt = new Map<string, number>();

  /** Takes the skills of the world that the player is in. The choice stays while they include it. */
  offer(skills: readonly Skill[]): void {
    this.skills = skills;
  }

  get chosen(): Skill | undefined {
    return this.skills.find(({ id }) => id === this.chosenId) ?? this.skills[0];
  }

  /** Chooses by place, from 0, or with none the next. */
  choose(place?: number): void {
    const next = (this.skills.findIndex((skill) => skill === this.chosen) + 1) % this.skills.length;
    this.chosenId = this.skills[place ?? next]?.id ?? this.chosenId;
  }

  /** Starts a cooldown. Times are in milliseconds. */
  cast(id: string, now: number): void {
    this.castAt.set(id, now);
  }

  readiness({ id, cooldown }: Skill, now: number): number {
    const waited = (now - (this.castAt.get(id) ?? -Infinity)) / 1000;
    return waited >= cooldown ? 1 : Math.max(0, waited / cooldown);
  }

  slots(now: number): Slot[] {
    const { chosen } = this;
    return this.skills.map((skill) => ({ skill, chosen: skill === chosen, readiness: this.readiness(skill, now) }));
  }
}
