import { element, field, setText, textElement } from "../hud/dom";
import type { OpenRoom, Overview, Wish } from "../net/desk";
import { maxListedRooms, roomOffers, type Offer, type Offers } from "./offers";
import type { Trouble } from "./trouble";

/** Draws the lobby. */
export class Screen {
  private rooms: readonly OpenRoom[] = [];
  private account = "";

  constructor(private readonly choose: (wish: Wish) => void) {
    field("room-search").addEventListener("input", () => this.listRooms());
    field("name").value = new URLSearchParams(location.search).get("name") ?? "";
  }

  set open(open: boolean) {
    element("lobby").hidden = !open;
    if (open) return;
    for (const id of ["passphrase", "own-code"]) field(id).value = "";
    element("lobby-choices").hidden = true;
  }

  show({ account = "", passphrase, journeys }: Overview, offers: Offers, rooms: readonly OpenRoom[]): void {
    const { first, second, form, earlier, worlds, invitedTo = "" } = offers;
    setText(element("lobby-greeting"), offers.greeting);
    setText(element("invited-to"), invitedTo);
    element("first-offer").replaceChildren(...this.buttons(first));
    element("second-offer").replaceChildren(...this.buttons(second));
    element("earlier-list").replaceChildren(...this.items(earlier));
    element("start-world").replaceChildren(
      new Option("Wherever there is space", ""),
      ...worlds.map(({ id, name }) => new Option(name, id)),
    );
    // A closed `details` would hide the form, so an open one stands outside.
    element(form === "open" ? "start-here" : "afresh").append(element("start"));
    const shown = {
      "lobby-choices": true,
      invited: invitedTo !== "",
      afresh: form === "folded",
      start: form !== "none",
      "start-note": Boolean(journeys?.length),
      "start-world-row": worlds.length > 0,
      "passphrase-row": passphrase,
      earlier: earlier.length > 0,
      recovery: !account,
      "sign-in": !account,
      account: account !== "",
      "room-search-row": rooms.length > maxListedRooms / 2,
    };
    for (const [id, visible] of Object.entries(shown)) element(id).hidden = !visible;
    field("passphrase").required = passphrase;
    for (const fold of element("lobby").querySelectorAll("details")) fold.open = false;
    [this.rooms, this.account] = [rooms, account];
    this.listRooms();
    this.focusFirst();
  }

  /** A guest to whom nothing is offered can only sign in. */
  private focusFirst(): void {
    const controls = element("lobby-choices").querySelectorAll<HTMLElement>("button:enabled, input");
    const first = [...controls].find((control) => control.offsetParent && !control.closest("details"));
    if (first) first.focus({ preventScroll: true });
    else if (!this.account) this.correct(field("key"));
  }

  /** Says what the page is waiting for, or with no text that it is not. */
  wait(text: string): void {
    setText(element("lobby-wait"), text);
    element("lobby").classList.toggle("waiting", text !== "");
  }

  complain(trouble?: Trouble): void {
    const { text = "", advice = "", offer } = trouble ?? {};
    const lines = [textElement("strong", text), textElement("p", advice), ...this.buttons(offer)];
    element("lobby-trouble").replaceChildren(...(trouble ? lines : []));
    for (const input of element("lobby").querySelectorAll("input"))
      input.ariaInvalid = String(input.id === trouble?.field);
    if (trouble?.field) this.correct(field(trouble.field));
    if (trouble) element("lobby-trouble").scrollIntoView({ block: "nearest" });
  }

  private correct(input: HTMLInputElement): void {
    for (let part: HTMLElement | null = input; part; part = part.parentElement) {
      if (part instanceof HTMLDetailsElement) part.open = true;
      if (part instanceof HTMLLabelElement) part.hidden = false;
    }
    input.focus();
    input.select();
  }

  private listRooms(): void {
    const { offers, note } = roomOffers(this.rooms, field("room-search").value, this.account);
    element("room-list").replaceChildren(...this.items(offers));
    setText(element("room-note"), note);
  }

  private items(offers: readonly Offer[]): HTMLElement[] {
    return this.buttons(...offers).map(listItem);
  }

  private buttons(...offers: (Offer | undefined)[]): HTMLElement[] {
    return offers.flatMap((offer) => {
      const wish = offer?.wish;
      return offer ? offerButton(offer.label, offer.detail, wish && (() => this.choose(wish))) : [];
    });
  }
}

/** A button of two lines. With nothing to do it is disabled. */
export function offerButton(label: string, detail: string, press?: () => void): HTMLElement {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "offer",
    disabled: !press,
  });
  button.append(textElement("span", label), " ", textElement("small", detail));
  if (press) button.addEventListener("click", press);
  return button;
}

export function listItem(content: HTMLElement): HTMLElement {
  const item = document.createElement("li");
  item.append(content);
  return item;
}
