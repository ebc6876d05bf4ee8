import { Axes } from "./axes";

/** What the player can do besides moving. */
export interface Commands {
  press(button: "interact" | "jump"): void;
  /** In radians; left and up are positive. */
  look(yaw: number, pitch: number): void;
  switchView(): void;
  switchMeters(): void;
  switchSound(): void;
  cast(): void;
  /** Chooses a skill by its place, from 0, or with none the next. */
  choose(place?: number): void;
  /** Hears of every press, which is when a page may start its sound. */
  touched(): void;
}

const radiansPerPixel = 0.0026;

/** Listens to the keyboard and mouse. */
export function listenToControls(canvas: HTMLCanvasElement, axes: Axes, commands: Commands): void {
  listenToKeys(axes, commands);
  listenToPointer(canvas, commands);
  for (const press of ["keydown", "pointerdown"]) window.addEventListener(press, () => commands.touched());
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

function listenToKeys(axes: Axes, commands: Commands): void {
  const actions = new Map<string, () => void>([
    ["KeyE", () => commands.press("interact")],
    ["Space", () => commands.press("jump")],
    ["KeyV", () => commands.switchView()],
    ["KeyF", () => commands.cast()],
    ["KeyQ", () => commands.choose()],
    ...Array.from({ length: 9 }, (_, place) => [`Digit${place + 1}`, () => commands.choose(place)] as const),
    ["KeyN", () => commands.switchSound()],
    ["F3", () => commands.switchMeters()],
  ]);
  window.addEventListener("keydown", (event) => {
    // macOS reports no releases while Command is down.
    if (event.metaKey) axes.clear(momentOf(event));
    const action = actions.get(event.code);
    if (!isForTheGame(event) || !(action ?? Axes.uses(event.code))) return;
    event.preventDefault();
    if (event.repeat) return;
    if (action) {
      axes.advance(momentOf(event));
      action();
    } else {
      axes.press(event.code, momentOf(event));
    }
  });
  window.addEventListener("keyup", (event) => axes.release(event.code, momentOf(event)));
}

function listenToPointer(canvas: HTMLCanvasElement, commands: Commands): void {
  let dragged: { x: number; y: number } | undefined;
  const turn = (x: number, y: number) => commands.look(-x * radiansPerPixel, -y * radiansPerPixel);
  canvas.addEventListener("pointerdown", (event) => (dragged = { x: event.clientX, y: event.clientY }));
  for (const end of ["pointerup", "pointercancel", "blur"]) window.addEventListener(end, () => (dragged = undefined));
  window.addEventListener("pointermove", (event) => {
    if (document.pointerLockElement === canvas) {
      turn(event.movementX, event.movementY);
    } else if (dragged) {
      turn(event.clientX - dragged.x, event.clientY - dragged.y);
      dragged = { x: event.clientX, y: event.clientY };
    }
  });
  // The click that captures the pointer casts nothing.
  canvas.addEventListener("mousedown", ({ button }) => {
    if (button === 0 && document.pointerLockElement === canvas) commands.cast();
  });
  canvas.addEventListener("click", () => void capture(canvas));
}

async function capture(canvas: HTMLCanvasElement): Promise<void> {
  try {
    if (!document.pointerLockElement) await canvas.requestPointerLock();
  } catch {
    // Browsers refuse just after Escape, and some have no pointer lock. Dragging still works.
  }
}
