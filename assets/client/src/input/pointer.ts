import type { Commands } from "./commands";

const radiansPerPixel = { mouse: 0.0026, finger: 0.006 };

/** Listens to the mouse, or to a finger on the picture. */
export function listenToPointer(canvas: HTMLCanvasElement, commands: Commands): void {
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
  // A finger gives leave to make sound only as it lifts.
  for (const press of ["pointerdown", "pointerup"] as const) {
    window.addEventListener(press, ({ pointerType }) =>
      commands.touched(pointerType === "mouse" ? "keyboard" : "touch"),
    );
  }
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
