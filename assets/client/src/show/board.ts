import type { Caption, Captions } from "../core/show";
import { element, setText, textElement } from "../hud/dom";
import type { Bindings } from "../input/bindings";
import { isForTheGame } from "../input/focus";

/** The number keys that neither choose one of so many skills nor are the game's own. */
export function freeDigits(skills: number, bindings: Pick<Bindings, "uses">): number[] {
  return [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].slice(Math.min(skills, 9)).filter((digit) => !bindings.uses(`Digit${digit}`));
}

/** The labels and buttons that the room's game shows. */
export class Board {
  private digits: readonly number[] = [];
  private buttons: HTMLElement[] = [];

  constructor(private readonly choose: (id: string) => void) {
    window.addEventListener("keydown", (event) => {
      const button = this.buttons[this.digits.findIndex((digit) => event.code === `Digit${digit}`)];
      if (button && !event.repeat && isForTheGame(event)) button.click();
    });
  }

  show({ labels, buttons }: Captions): void {
    fill(element("labels"), labels, () => newCaption("p", "span"));
    this.buttons = fill(element("buttons"), buttons, (id) => {
      const button = newCaption("button", "kbd", "span");
      button.addEventListener("click", () => this.choose(id));
      return button;
    });
    this.bind(this.digits);
  }

  clear(): void {
    this.show({ labels: [], buttons: [] });
  }

  /** Gives the buttons number keys, as far as those go. Tab and Enter reach them all. */
  bind(digits: readonly number[]): void {
    this.digits = digits;
    this.buttons.forEach((button, place) => setText(button.firstChild as HTMLElement, String(digits[place] ?? "")));
  }
}

function newCaption(tag: string, ...parts: string[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className: "plate" });
  made.append(...parts.map((part) => textElement(part, "")));
  return made;
}

/** Keeps the element of each id, so that a change elsewhere spoils no click and takes no focus. */
function fill(list: HTMLElement, captions: readonly Caption[], make: (id: string) => HTMLElement): HTMLElement[] {
  const old = new Map(Array.from(list.children as HTMLCollectionOf<HTMLElement>, (row) => [row.dataset.id, row]));
  for (const [id, row] of old) if (!captions.some((caption) => caption.id === id)) row.remove();
  return captions.map(({ id, text }, place) => {
    const row = old.get(id) ?? make(id);
    row.dataset.id = id;
    setText(row.lastChild as HTMLElement, text);
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
    return row;
  });
}
