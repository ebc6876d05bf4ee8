import type { Prompt } from "../core/events";
import type { Frame } from "../core/frame";
import type { Control, Labels } from "../input/labels";
import { element, prefersStillness, setText, textElement } from "./dom";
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
  private hinted = "";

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
    if (crossed && !prefersStillness()) {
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

  /** Shows the controls as the device in use has them. `own` are the game's, which hide those whose keys they take. */
  showControls(labels: Labels, own: readonly Hint[]): void {
    for (const cap of document.querySelectorAll<HTMLElement>("kbd[data-control]")) {
      setText(cap, labels.of(cap.dataset.control as Control).join(" "));
    }
    const hints = hintsFor(this.role ?? "walking", own, labels);
    const hinted = JSON.stringify(hints);
    if (hinted === this.hinted) return;
    this.hinted = hinted;
    const items = hints.map(([caps, meaning]) => {
      const item = textElement("li", meaning);
      item.prepend(...caps.map((cap) => textElement("kbd", cap)));
      return item;
    });
    element("hints").replaceChildren(...items);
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
    element("hud").dataset.role = this.role = role;
    this.showPrompt(this.prompt);
  }
}
