/** An element that index.html must have. */
export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** An input that index.html must have. */
export function field(id: string): HTMLInputElement {
  return element(id) as HTMLInputElement;
}

/** Makes an element that holds plain text. */
export function textElement(tag: string, text: string): HTMLElement {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/** Sets an element's text, touching the page only if it differs. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The name that the server has stamped on the page. */
export function buildName(): string {
  return document.querySelector<HTMLMetaElement>('meta[name="wayfare-build"]')?.content ?? "";
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Moves the focus to the next of some controls or the one before, round the ends. */
export function stepFocus(controls: readonly HTMLElement[], by: 1 | -1, options?: FocusOptions): void {
  const at = controls.findIndex((control) => control === document.activeElement);
  controls.at(at < 0 ? Math.min(0, by) : (at + by) % controls.length)?.focus(options);
}
