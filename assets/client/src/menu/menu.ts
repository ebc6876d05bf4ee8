import type { CoreEvent } from "../core/events";
import type { Frame } from "../core/frame";
import type { Request } from "../core/menu";
import { element, setText, textElement } from "../hud/dom";
import type { Hands } from "../input/hands";
import { actionNames, actions, type Action } from "../input/keymap";
import type { Settings } from "../settings";
import type { Errands } from "./errands";
import { Knowledge } from "./knowledge";
import { applyOption } from "./options";
import { panels, rowsOf, type Panel } from "./panels";
import type { Choice } from "./rows";
import { Sheet } from "./sheet";

const order = Object.keys(panels) as Panel[];

/** The menu, and the HUD's lines about the party and a hold. */
export class Menu {
  private readonly dialog = element("menu") as HTMLDialogElement;
  private readonly knowledge: Knowledge;
  private readonly sheet: Sheet;
  private readonly tabs = new Map(order.map((panel, i) => [panel, this.tab(panel, i)]));
  private panel: Panel | undefined;
  private room = "";

  constructor(
    private readonly ask: (request: Request) => void,
    private readonly errands: Errands,
    private readonly settings: Settings,
    private readonly hands: Pick<Hands, "keymap" | "labels">,
  ) {
    this.knowledge = new Knowledge(settings.now);
    this.sheet = new Sheet(element("menu-rows"), (choice) => this.choose(choice));
    element("menu-tabs").append(...this.tabs.values());
    element("menu-open").addEventListener("click", () => this.open());
    element("menu-close").addEventListener("click", () => this.close());
    this.dialog.addEventListener("close", () => {
      if (!this.dialog.open) this.turnTo(undefined);
    });
    window.addEventListener("keydown", (event) => this.hearKey(event));
  }

  hear(event: CoreEvent): void {
    const wasHeld = this.knowledge.situation.hold !== "";
    this.knowledge.hear(event);
    if (event.type === "notice") setText(element("menu-notice"), event.text);
    const traveling = this.panel === "visit" || this.panel === "map";
    const moved = (event.type === "entered" && event.room !== this.room) || (event.type === "held" && !wasHeld);
    if (event.type === "entered") this.room = event.room;
    if ((traveling && moved) || event.type === "closed" || event.type === "failed") this.turnTo(undefined);
    else if (traveling && event.type === "held" && !event.text) this.list();
  }

  show(frame: Frame): void {
    const { hold, party } = this.knowledge.situation;
    setText(element("hold-text"), hold);
    element("hold").hidden = !hold;
    element("hold-hint").hidden = party.members.length === 0;
    const names = party.members.map(({ name }) => name).join(", ");
    setText(
      element("party"),
      party.inviter ? `${party.inviter.name} invites you to a party` : names && `Party: ${names}`,
    );
    if (!this.panel) return;
    if (this.panel === "vehicles") this.ask(["listVehicles"]);
    this.knowledge.look(frame);
    this.draw(this.panel);
  }

  close(): void {
    this.turnTo(undefined);
  }

  /** Opens it, or closes it if it is open. */
  toggle(): void {
    if (this.panel) this.close();
    else this.open();
  }

  private choose(choice: Choice): void {
    const [say, { situation }] = [(text: string) => setText(element("menu-notice"), text), this.knowledge];
    say("");
    situation.rebinding = undefined;
    if (choice[0] === "errand") {
      void this.errands.run(choice[1]).then(say);
    } else if (choice[0] === "option") {
      const [, ...option] = choice;
      if (option[0] === "rebind") situation.rebinding = option[1];
      else say(applyOption(this.settings, option));
      if (this.panel) this.draw(this.panel);
    } else {
      this.ask(choice);
    }
  }

  private rebind(action: Action, code: string): void {
    const { keymap, labels } = this.hands;
    const bound = keymap.bind(action, code);
    const refusal = code === "Escape" ? "" : `${labels.ofKey(code)} has a use that cannot be changed.`;
    setText(element("menu-notice"), bound ? `${actions[action].title}: ${labels.ofKey(code)}.` : refusal);
    this.knowledge.situation.rebinding = undefined;
    this.draw("settings");
  }

  private draw(panel: Panel): void {
    const [{ invitation, guest }, { keymap, labels }] = [this.errands, this.hands];
    const keys = Object.fromEntries(actionNames.map((action) => [action, labels.ofKey(keymap.keyOf(action))]));
    Object.assign(this.knowledge.situation, { invitation, guest, keys, choices: this.settings.now });
    if (this.sheet.show(rowsOf(panel, this.knowledge.situation))) this.tabs.get(panel)?.focus();
  }

  private open(): void {
    const { hold, party } = this.knowledge.situation;
    if (document.pointerLockElement) document.exitPointerLock();
    this.dialog.showModal();
    this.turnTo(hold || party.inviter ? "party" : "visit");
  }

  /** Shows a panel, or with none closes the menu. The map is open for just as long as it shows. */
  private turnTo(panel: Panel | undefined): void {
    if (panel === this.panel) return;
    if (this.panel === "map") this.ask(["closeMap"]);
    this.panel = panel;
    this.knowledge.forgetListing();
    this.knowledge.situation.rebinding = undefined;
    setText(element("menu-notice"), "");
    if (!panel) {
      this.dialog.close();
      // A button that kept the focus would keep the keys from the game.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      return;
    }
    for (const [other, tab] of this.tabs) tab.ariaPressed = String(other === panel);
    this.tabs.get(panel)?.focus();
    this.list();
    this.draw(panel);
  }

  private list(): void {
    if (this.knowledge.situation.hold) return;
    if (this.panel === "visit") this.ask(["listRooms", "0"]);
    if (this.panel !== "map") return;
    this.ask(["openMap"]);
    this.ask(["listWorlds", "0"]);
  }

  private tab(panel: Panel, index: number): HTMLElement {
    const tab = Object.assign(textElement("button", panels[panel].title), { type: "button" });
    tab.prepend(textElement("kbd", String(index + 1)));
    tab.addEventListener("click", () => this.turnTo(panel));
    return tab;
  }

  private hearKey(event: KeyboardEvent): void {
    if (!this.panel || event.ctrlKey || event.metaKey || event.altKey) return;
    const numbered = order.find((_, i) => event.code === `Digit${i + 1}`);
    const { rebinding } = this.knowledge.situation;
    if (rebinding) {
      if (!event.repeat) this.rebind(rebinding, event.code);
    } else if (event.code === "Escape" || (this.hands.keymap.actionOf(event.code) === "menu" && !event.repeat)) {
      // The browser would tell of its own closing a frame later, and the menu would keep the keys until then.
      this.turnTo(undefined);
    } else if (event.code === "ArrowDown" || event.code === "ArrowUp")
      this.sheet.step(event.code === "ArrowUp" ? -1 : 1);
    else if (numbered) this.turnTo(numbered);
    else return;
    event.preventDefault();
  }
}
