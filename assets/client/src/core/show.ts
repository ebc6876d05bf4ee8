// What a game has the page show. netcode/browser/internal/page/event.go writes these shapes.
import type { Triple } from "./level";

/** A label or a button. */
export interface Caption {
  id: string;
  text: string;
}

export interface Captions {
  labels: readonly Caption[];
  buttons: readonly Caption[];
}

/** Something that is played once. */
export interface Cue {
  type: "sound" | "effect";
  name: string;
  at: Triple;
}

export type ShowEvent = Cue | ({ type: "board" } & Captions);
