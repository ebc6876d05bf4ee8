// Whether input is the game's, or belongs to something in front of it.

/** The part of the page that takes every key and the gamepad, if one does: the menu, the lobby or a failure. */
export function foreground(): Element | undefined {
  const parts = ["dialog[open]", "#lobby:not([hidden])", "#status:has(#retry:not([hidden]))"];
  return parts.map((part) => document.querySelector(part)).find(Boolean) ?? undefined;
}

/** Whether keys that go to an element are kept from the game, by the element itself or by the foreground. */
export function takesKeys(target: EventTarget | null): boolean {
  if (foreground()) return true;
  const takers = "input, textarea, select, button, [data-takes-keys] *";
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(takers));
}

/** Whether a key's press is the game's to act on. */
export function isForTheGame(event: KeyboardEvent): boolean {
  return !(event.ctrlKey || event.metaKey || event.altKey || takesKeys(event.target));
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
