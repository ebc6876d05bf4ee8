// What the Go client says about skills. netcode/browser/internal/page/skill.go writes these shapes.
import type { Triple } from "./level";

/** Something that a player can do to the ground at a distance. */
export interface Skill {
  id: string;
  label: string;
  range: number;
  /** In seconds. */
  cooldown: number;
  /** Of the ground that it changes. */
  radius: number;
  /** Whether it blows a crater. Other skills only stir up dust. */
  blasts: boolean;
}

/** A skill has been accepted: netcode.Cast. */
export interface Cast {
  type: "cast";
  number: number;
  skill: string;
  /** A traveler's key, or empty. */
  caster: string;
  from: Triple;
  at: Triple;
}

/** The cast of the same number has changed the ground: netcode.Impact. */
export interface Impact {
  type: "impact";
  number: number;
  skill: string;
  at: Triple;
  radius: number;
}

/** Each is heard once, and is of the room last entered. */
export type SkillEvent = Cast | Impact | { type: "refused"; skill: string; reason: string };
