type Child = Node | string | false | undefined;

/** Makes an element. Text stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(text: string, act: () => void, properties: Partial<HTMLButtonElement> = {}): HTMLButtonElement {
  return make("button", { type: "button", onclick: act, ...properties }, text);
}

export function toggle(text: string, on: boolean, act: () => void, title = ""): HTMLButtonElement {
  return button(text, act, { ariaPressed: String(on), title });
}

/** A list whose first entry is its name, and which acts on a choice without keeping it. */
export function menu(name: string, choices: readonly string[], act: (choice: string) => void): HTMLSelectElement {
  const options = choices.map((choice) => make("option", { value: choice }, choice));
  const list = make("select", { ariaLabel: name }, make("option", { value: "" }, `${name}…`), ...options);
  list.onchange = () => {
    const choice = list.value;
    list.value = "";
    list.blur();
    act(choice);
  };
  return list;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return make("section", {}, make("h2", {}, title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return make("div", { className: "row" }, ...children);
}

export function aside(text: string): HTMLElement {
  return make("p", { className: "aside" }, text);
}

/** Replaces an element's content, and gives the focus, with what was being typed, to the control that takes its place. */
export function refill(parent: HTMLElement, children: readonly Child[], displaced: () => void): void {
  const [focused, scrolled] = [document.activeElement, parent.scrollTop];
  const nameOf = (control: Element) => control.getAttribute("name") ?? control.ariaLabel ?? control.textContent;
  const had = focused instanceof HTMLElement && parent.contains(focused) ? focused : undefined;
  const typing = had instanceof HTMLInputElement || had instanceof HTMLTextAreaElement ? had : undefined;
  const [start, end, typedAt] = [typing?.selectionStart ?? null, typing?.selectionEnd ?? null, typing?.scrollTop ?? 0];
  // Removing a field would commit it.
  if (typing) typing.onchange = typing.onblur = null;
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  parent.scrollTop = scrolled;
  if (!had) return;
  const heir = [...parent.querySelectorAll<HTMLElement>(had.tagName)].find((other) => nameOf(other) === nameOf(had));
  heir?.focus({ preventScroll: true });
  if (!typing || start === null || !(heir instanceof HTMLInputElement || heir instanceof HTMLTextAreaElement)) return;
  if (typing.value !== typing.defaultValue) {
    if (heir.defaultValue === typing.defaultValue) heir.value = typing.value;
    else if (heir.defaultValue !== typing.value) displaced();
  }
  heir.setSelectionRange(start, end);
  heir.scrollTop = typedAt;
}

/** Commits a text when it is left or Enter is pressed, if it differs from what it was given. Escape takes it back. */
export function onCommit(control: HTMLInputElement | HTMLTextAreaElement, commit: (text: string) => void): void {
  const finish = () => {
    if (control.value !== control.defaultValue) commit((control.defaultValue = control.value));
  };
  control.onblur = finish;
  control.onkeydown = (event) => {
    if (event.key === "Escape") control.value = control.defaultValue;
    if (event.key === "Enter" && control instanceof HTMLInputElement) finish();
    if (event.key === "Escape") control.blur();
  };
}
