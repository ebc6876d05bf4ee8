// Lets a gamepad work whatever a keyboard can.
import { stepFocus } from "../hud/dom";

/** Moves the focus to the next control in a part or the one before, round the ends. */
export function moveFocus(part: Element, by: 1 | -1): void {
  const all = part.querySelectorAll<HTMLElement>("button:enabled, input, select, summary");
  const controls = [...all].filter((control) => control.offsetParent && !isFolded(control));
  stepFocus(controls, by, { focusVisible: true });
}

function isFolded(control: Element): boolean {
  return !control.matches("summary") && control.closest("details:not([open])") !== null;
}

/** Presses the control that has the focus, and reports whether that is in a part. A field submits its form. */
export function pressFocused(part: Element): boolean {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !part.contains(focused)) return false;
  if (focused instanceof HTMLSelectElement) focused.selectedIndex = (focused.selectedIndex + 1) % focused.length;
  else if (focused instanceof HTMLInputElement) focused.form?.requestSubmit();
  else focused.click();
  return true;
}
