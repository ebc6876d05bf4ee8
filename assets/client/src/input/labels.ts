import type { Action, Keymap } from "./keymap";

export type Device = "keyboard" | "gamepad" | "touch";

/** What a prompt can name. assets/goal.go lists those that a goal can. */
export type Control = Action | "move" | "throttle" | "steer" | "look";

const caps: Record<Exclude<Device, "keyboard">, Partial<Record<Control, readonly string[]>>> = {
  gamepad: {
    ...{ move: ["Left stick"], steer: ["Left stick"], throttle: ["RT", "LT"], look: ["Right stick"] },
    ...{ jump: ["A"], handbrake: ["B"], interact: ["X"], view: ["Y"], skill: ["LB"], cast: ["RB"], menu: ["Start"] },
  },
  touch: {
    ...{ move: ["the stick"], steer: ["the stick"], throttle: ["the stick"], look: ["a drag"] },
    ...{ jump: ["Jump"], handbrake: ["Brake"], interact: ["Use"], view: ["View"], skill: ["Tap"], cast: ["Cast"] },
    ...{ menu: ["Menu"], chat: ["Chat"] },
  },
};

const keysOf: Partial<Record<Control, Action[]>> = {
  move: ["forward", "left", "back", "right"],
  throttle: ["forward", "back"],
  steer: ["left", "right"],
};

const arrows: Partial<Record<string, string>> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/** Names controls as they are on the device that was last used. */
export class Labels {
  device: Device = "keyboard";
  /** What the player's keyboard has printed on each key, where the browser tells. */
  layout: Pick<ReadonlyMap<string, string>, "get"> = new Map();

  constructor(private readonly keymap: Keymap) {}

  of(control: Control): readonly string[] {
    const own = this.device === "keyboard" ? undefined : caps[this.device][control];
    if (own) return own;
    if (control === "look") return ["Mouse"];
    return (keysOf[control] ?? [control as Action]).map((action) => this.ofKey(this.keymap.keyOf(action)));
  }

  ofKey(code: string): string {
    const printed = this.layout.get(code)?.toUpperCase() ?? arrows[code];
    return printed ?? code.replace(/^(Key|Digit)|(?<=Shift|Control|Alt).+/, "");
  }
}
