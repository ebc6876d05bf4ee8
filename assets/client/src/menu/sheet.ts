import { stepFocus, textElement } from "../hud/dom";
import type { Action, Choice, Row } from "./rows";

/** Draws rows into an element, and keeps the keyboard's place when they change. */
export class Sheet {
  private shown = "";

  constructor(
    private readonly list: HTMLElement,
    private readonly ask: (choice: Choice) => void,
  ) {}

  /** Reports whether the button with the focus has gone. */
  show(rows: Row[]): boolean {
    const described = JSON.stringify(rows);
    if (described === this.shown) return false;
    this.shown = described;
    const focused = this.buttons().find((button) => button === document.activeElement);
    this.list.replaceChildren(...rows.map((row) => this.row(row)));
    const same = this.buttons().find((button) => button.name === focused?.name);
    same?.focus();
    return focused !== undefined && !same;
  }

  /** Moves the focus to the next button or the one before, round the ends. */
  step(by: 1 | -1): void {
    stepFocus(this.buttons(), by);
  }

  private buttons(): HTMLButtonElement[] {
    return [...this.list.querySelectorAll<HTMLButtonElement>("button:enabled")];
  }

  private row({ kind, text, detail, actions = [] }: Row): HTMLElement {
    const row = document.createElement("li");
    row.className = kind;
    row.append(textElement(kind === "heading" ? "h2" : "span", text));
    if (detail) row.append(textElement("em", detail));
    row.append(...actions.map((action) => this.button(action, kind === "pager", text)));
    return row;
  }

  private button(
    { label, request, disabled = false, pressed }: Action,
    turnsPage: boolean,
    about: string,
  ): HTMLElement {
    const name = turnsPage ? label : JSON.stringify(request);
    const button = Object.assign(textElement("button", label), { type: "button", name, disabled });
    // A screen reader would otherwise say "Mute" or "More", and not of what.
    button.ariaDescription = about;
    if (pressed !== undefined) button.ariaPressed = String(pressed);
    button.addEventListener("click", () => this.ask(request));
    return button;
  }
}
