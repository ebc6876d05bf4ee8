import type { ChatLine } from "../core/events";
import { travelerColors } from "../render/props/traveler";
import type { Settings } from "../settings";
import { element, field, textElement } from "./dom";

const maxLines = 100;
/** A line shows for this long, and again whenever the player writes. */
const freshMs = 15_000;

/** What the room has said, and the field for answering. */
export class Chat {
  private readonly log = element("chat-log");
  private readonly form = element("chat-form");
  private readonly line = field("chat-line");

  constructor(
    private readonly settings: Settings,
    say: (text: string) => void,
  ) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.line.value.trim()) say(this.line.value);
      this.line.value = "";
      this.line.blur();
    });
    // A phone brings up its keyboard only for a click.
    element("chat-open").addEventListener("click", () => this.open());
    this.line.addEventListener("keydown", ({ key }) => key === "Escape" && this.line.blur());
    this.line.addEventListener("blur", () => (this.form.hidden = true));
    settings.follow(() => {
      for (const row of this.log.querySelectorAll("p")) if (!this.shows(row.dataset.key ?? "")) row.remove();
    });
  }

  open(): void {
    this.form.hidden = false;
    this.line.focus();
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Reports whether the line is shown. */
  hear({ key, name, text }: ChatLine): boolean {
    if (!this.shows(key)) return false;
    const [row, speaker] = [document.createElement("p"), textElement("bdi", name)];
    speaker.style.borderColor = travelerColors(name).coat.getStyle();
    row.append(speaker, " ", textElement("span", text));
    row.dataset.key = key;
    this.log.append(row);
    if (this.log.childElementCount > maxLines) this.log.firstElementChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;
    setTimeout(() => row.classList.add("old"), freshMs);
    return true;
  }

  clear(): void {
    this.log.replaceChildren();
  }

  private shows(key: string): boolean {
    return this.settings.now.chat && !this.settings.now.muted.includes(key);
  }
}
