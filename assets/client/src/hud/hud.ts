import type { Prompt } from "../core/events";
import type { Frame } from "../core/frame";
import { element, setText, textElement } from "./dom";
import type { Row } from "./meters";
import {
  hintsFor,
  nameOf,
  promptText,
  roleOf,
  roomText,
  seatText,
  statusButtons,
  statusTitles,
  type Hint,
  type Role,
  type Status,
} from "./words";

const noticeMs = 6000;
const maxNotices = 3;

/** Everything written over the picture, apart from travelers' names. */
export class Hud {
  private room = "";
  private role: Role | undefined;
  private prompt: Prompt = { action: "none", label: "" };
  /** The game's own controls, whose keys hide the built-in hints that name them. */
  private ownHints: readonly Hint[] = [];

  constructor() {
    // A button that kept the focus would keep the keys from the game.
    element("hud").addEventListener("click", ({ target }) => {
      if (target instanceof Element) target.closest("button")?.blur();
    });
    element("retry").addEventListener("click", () => location.reload());
    // The hints wrap in a narrow window, or with a game's own controls, and the prompt must stay above them.
    const hints = element("hints");
    new ResizeObserver(() => element("hud").style.setProperty("--hints", `${hints.offsetHeight}px`)).observe(hints);
  }

  showStatus(status: Status): void {
    if (document.body.dataset.status !== status.state) document.body.dataset.status = status.state;
    setText(element("status-title"), statusTitles[status.state]);
    setText(element("status-reason"), "reason" in status ? status.reason : "");
    const button = statusButtons[status.state];
    setText(element("retry"), button ?? "");
    element("retry").hidden = !button;
    element("patience").hidden = status.state !== "waiting" && status.state !== "reconnecting";
    if (button && document.pointerLockElement) document.exitPointerLock();
  }

  /** Lifts the curtain that hides the page until there is a world to see. */
  reveal(): void {
    document.body.classList.add("revealed");
  }

  /** Lowers it again, and frees the pointer. */
  conceal(): void {
    document.body.classList.remove("revealed");
    document.title = "Wayfare";
    if (document.pointerLockElement) document.exitPointerLock();
  }

  showRoom(room: string, title: string, crossed: boolean): void {
    this.room = room;
    setText(element("room-name"), title);
    document.title = `${title} · Wayfare`;
    if (crossed && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      element("flash").animate({ opacity: [0.9, 0] }, { duration: 700, easing: "ease-out" });
    }
  }

  showPrompt(prompt: Prompt): void {
    this.prompt = prompt;
    element("prompt").dataset.action = prompt.action;
    setText(element("prompt-text"), promptText(prompt, this.role ?? "walking"));
  }

  showNotice(text: string): void {
    const list = element("notices");
    const notice = list.appendChild(textElement("p", text));
    if (list.childElementCount > maxNotices) list.firstElementChild?.remove();
    setTimeout(() => notice.remove(), noticeMs);
  }

  /** Shows who the player is, where they sit and what they carry. */
  showTraveler({ self, things }: Frame): void {
    if (!self) return;
    const carried = things.filter((thing) => thing.holder === self).map(nameOf);
    setText(element("room-detail"), roomText(this.room, things.filter((thing) => !thing.about.object).length));
    setText(element("traveler-name"), self.about.name);
    setText(element("seat"), seatText(self));
    setText(element("carried"), carried.length > 0 ? `Carrying: ${carried.join(", ")}` : "");
    this.showRole(roleOf(self));
  }

  addHints(own: readonly Hint[]): void {
    this.ownHints = own;
    this.role = undefined;
  }

  switchMeters(): void {
    element("meters").hidden = !element("meters").hidden;
  }

  showMeters(rows: readonly Row[]): void {
    const list = element("meters");
    if (list.hidden) return;
    list.replaceChildren(...rows.flatMap(([name, value]) => [textElement("dt", name), textElement("dd", value)]));
  }

  private showRole(role: Role): void {
    if (role === this.role) return;
    this.role = role;
    this.showPrompt(this.prompt);
    const items = hintsFor(role, this.ownHints).map(([keys, meaning]) => {
      const item = textElement("li", meaning);
      item.prepend(...keys.split(" ").map((key) => textElement("kbd", key)));
      return item;
    });
    element("hints").replaceChildren(...items);
  }
}
