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

/** Something that is played once, or the early end of a sound. */
export type Cue =
  | { type: "effect"; name: string; at: Triple }
  | { type: "sound"; name: string; at: Triple; handle: number; restart: boolean }
  | { type: "hush"; handle: number };

export type ShowEvent = Cue | ({ type: "board" } & Captions);
