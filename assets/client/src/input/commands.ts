import type { Tilt } from "./axes";
import type { Action } from "./keymap";
import type { Device } from "./labels";

/** What any device can ask for. */
export interface Commands {
  act(action: Action): void;
  /** In radians; left and up are positive. */
  look(yaw: number, pitch: number): void;
  tilt(stick: Device, tilt: Tilt | undefined): void;
  /** Works one of a game's own keys, by its place. */
  holdOwn(place: number, down: boolean): void;
  /** Chooses a skill by its place, from 0. */
  choose(place: number): void;
  /** Hears of every press. */
  touched(device: Device): void;
}
