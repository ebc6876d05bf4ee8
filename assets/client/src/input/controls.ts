import type { Axes, Tilt } from "./axes";
import type { Action, Keymap } from "./keymap";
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

const radiansPerPixel = { mouse: 0.0026, finger: 0.006 };

/** Listens to the keyboard, and to the mouse or a finger on the picture. */
export function listenToControls(canvas: HTMLCanvasElement, axes: Axes, keymap: Keymap, commands: Commands): void {
  listenToKeys(axes, keymap, commands);
  listenToPointer(canvas, commands);
  // A phone's own keyboard types into fields.
  const isTyping = ({ target }: Event) => target instanceof HTMLInputElement;
  window.addEventListener("keydown", (event) => isTyping(event) || commands.touched("keyboard"), { capture: true });
  // A finger gives leave to make sound only as it lifts.
  for (const press of ["pointerdown", "pointerup"] as const) {
    window.addEventListener(press, ({ pointerType }) =>
      commands.touched(pointerType === "mouse" ? "keyboard" : "touch"),
    );
  }
  onKeysLost(() => axes.clear(performance.now()));
}

/** Hears of each case in which a key's release may never be heard. */
export function onKeysLost(letGo: () => void): void {
  window.addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", letGo);
  document.addEventListener("focusin", ({ target }) => {
    if (takesKeys(target)) letGo();
  });
  document.addEventListener("pointerlockchange", () => {
    if (!document.pointerLockElement) letGo();
  });
}

/** Whether an element has its own use for the keys while it has the focus. The menu and the lobby take them all. */
export function takesKeys(target: EventTarget | null): boolean {
  if (document.querySelector("dialog[open], #lobby:not([hidden])")) return true;
  const takers = "input, textarea, select, button, [data-takes-keys] *";
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(takers));
}

/** Whether a key's press is the game's to act on. */
export function isForTheGame(event: KeyboardEvent): boolean {
  return !(event.ctrlKey || event.metaKey || event.altKey || takesKeys(event.target));
}

/** When a key moved. That is before the page hears of it, if it was drawing. */
export function momentOf(event: Event): number {
  return Math.min(event.timeStamp, performance.now());
}

function listenToKeys(axes: Axes, keymap: Keymap, commands: Commands): void {
  window.addEventListener("keydown", (event) => {
    // macOS reports no releases while Command is down.
    if (event.metaKey) axes.clear(momentOf(event));
    const [action, digit] = [keymap.actionOf(event.code), /^Digit([1-9])$/.exec(event.code)?.[1]];
    if (event.defaultPrevented || !isForTheGame(event) || !(action ?? digit)) return;
    event.preventDefault();
    if (event.repeat) return;
    axes.press(event.code, momentOf(event));
    axes.advance(momentOf(event));
    if (action) commands.act(action);
    else commands.choose(Number(digit) - 1);
  });
  window.addEventListener("keyup", (event) => axes.release(event.code, momentOf(event)));
}

function listenToPointer(canvas: HTMLCanvasElement, commands: Commands): void {
  let [dragged, byMouse]: [PointerEvent | undefined, boolean] = [undefined, true];
  const turn = (x: number, y: number) => {
    const scale = -radiansPerPixel[byMouse ? "mouse" : "finger"];
    commands.look(x * scale, y * scale);
  };
  canvas.addEventListener("pointerdown", (event) => ([dragged, byMouse] = [event, event.pointerType === "mouse"]));
  for (const end of ["pointerup", "pointercancel"] as const) {
    window.addEventListener(end, ({ pointerId }) => pointerId === dragged?.pointerId && (dragged = undefined));
  }
  window.addEventListener("blur", () => (dragged = undefined));
  window.addEventListener("pointermove", (event) => {
    if (document.pointerLockElement === canvas) {
      turn(event.movementX, event.movementY);
    } else if (event.pointerId === dragged?.pointerId) {
      turn(event.clientX - dragged.clientX, event.clientY - dragged.clientY);
      dragged = event;
    }
  });
  // The click that captures the pointer casts nothing.
  canvas.addEventListener("mousedown", ({ button }) => {
    if (button === 0 && document.pointerLockElement === canvas) commands.act("cast");
  });
  canvas.addEventListener("click", () => byMouse && void capture(canvas));
}

async function capture(canvas: HTMLCanvasElement): Promise<void> {
  try {
    if (!document.pointerLockElement) await canvas.requestPointerLock();
  } catch {
    // Browsers refuse just after Escape, and some have no pointer lock. Dragging still works.
  }
}
