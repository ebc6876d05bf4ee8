import type { Settings } from "../settings";

/** What a key can be given to do, with its usual key, and a second that works unless it has been given away. */
export const actions = {
  forward: { title: "Forward", usual: ["KeyW", "ArrowUp"] },
  back: { title: "Back", usual: ["KeyS", "ArrowDown"] },
  left: { title: "Left", usual: ["KeyA", "ArrowLeft"] },
  right: { title: "Right", usual: ["KeyD", "ArrowRight"] },
  jump: { title: "Jump", usual: ["Space"] },
  interact: { title: "Use, board or stand up", usual: ["KeyE"] },
  handbrake: { title: "Handbrake", usual: ["ShiftLeft", "ShiftRight"] },
  cast: { title: "Cast the skill", usual: ["KeyF"] },
  skill: { title: "Next skill", usual: ["KeyQ"] },
  view: { title: "Switch the view", usual: ["KeyV"] },
  chat: { title: "Chat", usual: ["Enter", "NumpadEnter"] },
  menu: { title: "Menu", usual: ["KeyM"] },
  sound: { title: "Sound off or on", usual: ["KeyN"] },
  meters: { title: "Connection's figures", usual: ["F3"] },
} as const;

export type Action = keyof typeof actions;

export const actionNames = Object.keys(actions) as Action[];

/** The browser's, the menu's, the editor's, and those that choose skills and buttons. */
const reserved = /^(Escape|Tab|Backquote|Digit\d|(Control|Alt|Meta).*|Unidentified|)$/;

/** Which physical key does what. */
export class Keymap {
  constructor(private readonly settings: Pick<Settings, "now" | "change">) {}

  keyOf(action: Action): string {
    return this.settings.now.keys[action] ?? actions[action].usual[0];
  }

  actionOf(code: string): Action | undefined {
    return (
      actionNames.find((action) => this.keyOf(action) === code) ??
      actionNames.find((action) => actions[action].usual[1] === code)
    );
  }

  /** Reports whether the key can be had. An action that had it gets this one's in exchange, so none is left without. */
  bind(action: Action, code: string): boolean {
    if (reserved.test(code)) return false;
    const other = actionNames.find((other) => this.keyOf(other) === code);
    const exchange = other && { [other]: this.keyOf(action) };
    this.settings.change({ keys: { ...this.settings.now.keys, ...exchange, [action]: code } });
    return true;
  }
}
