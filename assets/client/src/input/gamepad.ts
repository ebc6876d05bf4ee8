import { element } from "../hud/dom";
import type { Commands } from "./commands";
import { foreground } from "./focus";
import type { Action } from "./keymap";
import { moveFocus, pressFocused } from "./navigation";

/** The places of the standard layout's buttons. */
const button = { a: 0, b: 1, x: 2, y: 3, lb: 4, rb: 5, lt: 6, rt: 7, start: 9, up: 12, down: 13, left: 14, right: 15 };

const actionsByButton = new Map<number, Action>([
  [button.a, "jump"],
  [button.x, "interact"],
  [button.y, "view"],
  [button.lb, "skill"],
  [button.rb, "cast"],
]);

/** Those that work a game's own keys, in the order of its rules. */
export const spareButtons = [
  { place: button.left, label: "D-pad ←" },
  { place: button.right, label: "D-pad →" },
  { place: 10, label: "L3" },
  { place: 11, label: "R3" },
];

const deadZone = 0.15;
const radiansPerSecond = 2.8;
/** A stall between two readings turns the view no further than this would. */
const longestStepSeconds = 0.1;

/** A stick's tilt, rising from nothing at the edge of the dead zone. */
export function tiltOf(x = 0, y = 0): [number, number] {
  const length = Math.hypot(x, y);
  const scale = length > deadZone ? Math.min(1, (length - deadZone) / (1 - deadZone)) / length : 0;
  return [x * scale, y * scale];
}

/** Reads the gamepad that was last touched. Browsers send no events for one. */
export class Gamepads {
  private down: readonly boolean[] = [];
  private readAt = 0;

  constructor(private readonly commands: Commands) {}

  read(now: number): void {
    const { commands } = this;
    const pads = "getGamepads" in navigator && !document.hidden ? navigator.getGamepads() : [];
    const [pad] = pads.filter((pad) => pad !== null).sort((a, b) => b.timestamp - a.timestamp);
    const [before, seconds] = [this.down, Math.min(longestStepSeconds, (now - this.readAt) / 1000)];
    if (!pad && before.length === 0) return;
    const { axes = [], buttons = [] } = pad ?? {};
    [this.down, this.readAt] = [buttons.map(({ pressed }) => pressed), now];
    const [[right, back], [turn, dip]] = [tiltOf(axes[0], axes[1]), tiltOf(axes[2], axes[3])];
    const pressed = this.down.flatMap((down, place) => (down && !before[place] ? [place] : []));
    if (pressed.length > 0 || right || back || turn || dip) commands.touched("gamepad");

    const inGame = !foreground();
    const throttle = (buttons[button.rt]?.value ?? 0) - (buttons[button.lt]?.value ?? 0);
    const handbrake = this.down[button.b] === true;
    commands.tilt("gamepad", inGame ? { forward: throttle - back, right, handbrake } : undefined);
    spareButtons.forEach(({ place }, own) => {
      const down = inGame && this.down[place] === true;
      if (down !== (before[place] === true)) commands.holdOwn(own, down);
    });
    // Squared, so that small movements aim finely.
    const rate = -Math.hypot(turn, dip) * radiansPerSecond * seconds;
    if (inGame && (turn || dip)) commands.look(turn * rate, dip * rate * 0.7);
    for (const place of pressed) this.press(place);
  }

  private press(place: number): void {
    const part = foreground();
    const [focusable, action] = [part ?? element("buttons"), actionsByButton.get(place)];
    if (place === button.start || (place === button.b && part?.id === "menu")) this.commands.act("menu");
    else if (place === button.down || (part && place === button.right)) moveFocus(focusable, 1);
    else if (place === button.up || (part && place === button.left)) moveFocus(focusable, -1);
    else if (place === button.a && pressFocused(focusable)) return;
    else if (action && !part) this.commands.act(action);
  }
}
