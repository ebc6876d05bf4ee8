import type { Input } from "wayfare";
import type { Page } from "./extension";
import { requireFinite } from "./finite";

/** A game's module's way to the player's input. */
export function inputOf({ core, frame, bindings }: Page): Input {
  return {
    gaze: frame.gaze,
    look(yaw, pitch) {
      requireFinite("input.look", yaw, pitch);
      core.look(yaw, pitch);
    },
    aim({ x, y, z }) {
      requireFinite("input.aim", x, y, z);
      core.rules.aim(x, y, z);
    },
    get: (control) => bindings.get(control),
    set: (control, value) => bindings.set(control, value),
  };
}
