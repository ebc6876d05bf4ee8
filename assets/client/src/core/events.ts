// What the Go client reports. netcode/browser/internal/page writes these shapes.
import type { Rectangle } from "./ground";
import type { Level, WorldObject } from "./level";
import type { MenuEvent } from "./menu";
import type { ShowEvent } from "./show";
import type { SkillEvent } from "./skills";

/** What the interact button would do, and the name of what it would do it to. */
export interface Prompt {
  action:
    | "none"
    | "take"
    | "drive"
    | "ride"
    | "blocked"
    | "stand"
    | "enter"
    | "travel"
    | "right"
    | "open"
    | "close"
    | "use"
    | "land";
  label: string;
}

/** What never changes about a thing. */
export interface Description {
  /** Names it in every room. */
  key: string;
  name: string;
  /** Absent for a traveler. */
  object?: WorldObject;
}

/** What a traveler has written to the room. */
export interface ChatLine {
  key: string;
  name: string;
  text: string;
}

/** The end of a connection. */
export interface Closure {
  reason: string;
  retry: boolean;
  /** The server is of another build. */
  reload?: boolean;
}

/** A level that is an edit of another has only its new objects. Each run is so many from the other's, or with -1 of those. */
export interface Revises {
  release: string;
  runs: readonly (readonly [first: number, count: number])[];
}

/** What frames refer to. Each is described before the first frame that needs it. */
export type RosterEvent =
  | { type: "room"; handle: number; id: string; title: string; release: string }
  | ({ type: "thing"; handle: number } & Description)
  | { type: "ground"; handle: number; version: number; changed: readonly Rectangle[] }
  | { type: "gone"; handle: number }
  | { type: "level"; release: string; level: Level; revises?: Revises }
  | { type: "revised"; handle: number; release: string; keepsLand: boolean }
  | { type: "levelGone"; release: string };

export type CoreEvent =
  | RosterEvent
  | MenuEvent
  | SkillEvent
  | ShowEvent
  | { type: "message"; name: string; value: unknown }
  | { type: "entered"; room: string }
  | { type: "levelWanted"; release: string }
  | ({ type: "prompt" } & Prompt)
  | { type: "notice"; text: string }
  | ({ type: "chat" } & ChatLine)
  | ({ type: "closed" } & Closure)
  | { type: "failed"; reason: string };
