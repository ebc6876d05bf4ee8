import type { Input } from "wayfare";
import type { Page } from "./extension";

/** A game's module's way to the player's input. */
export function inputOf({ core, frame, bindings }: Page): Input {
  return {
    gaze: frame.gaze,
    look(yaw, pitch) {
      requireFinite("look", yaw, pitch);
      core.look(yaw, pitch);
    },
    aim({ x, y, z }) {
      requireFinite("aim", x, y, z);
      core.rules.aim(x, y, z);
    },
    get: (control) => bindings.get(control),
    set: (control, value) => bindings.set(control, value),
  };
}

function requireFinite(call: string, ...numbers: number[]): void {
  if (!numbers.every(Number.isFinite))
    throw new Error(`input.${call} takes finite numbers, not ${numbers.join(", ")}.`);
}
