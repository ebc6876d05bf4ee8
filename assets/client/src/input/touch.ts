import { element, textElement } from "../hud/dom";
import type { Commands } from "./commands";
import { onKeysLost } from "./focus";
import { tiltOf } from "./gamepad";
import type { Action } from "./keymap";

/** Listens to the stick and the buttons on the screen. `own` names a game's keys, each of which gets a button. */
export function listenToTouch(commands: Commands, own: readonly string[]): void {
  const [stick, knob] = [element("stick"), element("knob")];
  const state = { forward: 0, right: 0, handbrake: false };
  const change = (changes: Partial<typeof state>) => commands.tilt("touch", { ...Object.assign(state, changes) });
  const steer = (at?: PointerEvent) => {
    const { left, top, width } = stick.getBoundingClientRect();
    const radius = width / 2;
    const [x, y] = at ? tiltOf((at.clientX - left - radius) / radius, (at.clientY - top - radius) / radius) : [0, 0];
    knob.style.translate = `${x * radius * 0.6}px ${y * radius * 0.6}px`;
    change({ forward: -y, right: x });
  };
  whileHeld(stick, steer, steer);
  whileHeld(element("touch-brake"), (at) => change({ handbrake: at !== undefined }));
  own.forEach((name, place) => {
    const button = element("touch-own").appendChild(textElement("button", name));
    whileHeld(button, (at) => commands.holdOwn(place, at !== undefined));
  });
  for (const button of element("touch").querySelectorAll<HTMLElement>("[data-action]")) {
    // A second finger makes no click.
    whileHeld(button, (at) => at && commands.act(button.dataset.action as Action));
  }
  element("skills").addEventListener("pointerdown", () => commands.act("skill"));
  element("prompt").addEventListener("pointerdown", () => commands.act("interact"));
}

/** Tells of the first finger on an element as it lands, and with nothing once it has gone. */
function whileHeld(
  target: HTMLElement,
  changed: (at?: PointerEvent) => void,
  moved?: (at: PointerEvent) => void,
): void {
  let finger: number | undefined;
  const letGo = () => {
    if (finger !== undefined) changed();
    finger = undefined;
  };
  target.addEventListener("pointerdown", (event) => {
    // It must not take the focus, which would let go of the other fingers.
    event.preventDefault();
    if (finger !== undefined) return;
    target.setPointerCapture((finger = event.pointerId));
    changed(event);
  });
  target.addEventListener("pointermove", (event) => event.pointerId === finger && moved?.(event));
  target.addEventListener("contextmenu", (event) => event.preventDefault());
  // Not the element's own, since it may have been hidden meanwhile.
  for (const end of ["pointerup", "pointercancel"] as const) {
    window.addEventListener(end, (event) => event.pointerId === finger && letGo());
  }
  onKeysLost(letGo);
}
