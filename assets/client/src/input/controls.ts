import { Axes } from "./axes";

/** What the player can do besides moving. */
export interface Commands {
  press(button: "interact" | "jump"): void;
  /** In radians; left and up are positive. */
  look(yaw: number, pitch: number): void;
  switchView(): void;
}

const radiansPerPixel = 0.0026;

/** Listens to the keyboard and mouse, and returns the axes that they steer. */
export function listenToControls(canvas: HTMLCanvasElement, commands: Commands): Axes {
  const axes = new Axes();
  listenToKeys(axes, commands);
  listenToPointer(canvas, commands);
  // In each of these cases a key's release may never be heard.
  window.addEventListener("blur", () => axes.clear());
  document.addEventListener("visibilitychange", () => axes.clear());
  document.addEventListener("pointerlockchange", () => {
    if (!document.pointerLockElement) axes.clear();
  });
  return axes;
}

function listenToKeys(axes: Axes, commands: Commands): void {
  const actions = new Map([
    ["KeyE", () => commands.press("interact")],
    ["Space", () => commands.press("jump")],
    ["KeyV", () => commands.switchView()],
  ]);
  window.addEventListener("keydown", (event) => {
    // macOS reports no releases while Command is down.
    if (event.metaKey) axes.clear();
    const forTheBrowser = event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLButtonElement;
    const action = actions.get(event.code);
    if (forTheBrowser || !(action ?? Axes.uses(event.code))) return;
    event.preventDefault();
    if (event.repeat) return;
    if (action) action();
    else axes.press(event.code);
  });
  window.addEventListener("keyup", (event) => axes.release(event.code));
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
  canvas.addEventListener("click", () => void capture(canvas));
}

async function capture(canvas: HTMLCanvasElement): Promise<void> {
  try {
    if (!document.pointerLockElement) await canvas.requestPointerLock();
  } catch {
    // Browsers refuse just after Escape, and some have no pointer lock. Dragging still works.
  }
}
