// What the menu knows, and the plain data that its parts are made of.
import type { Listing, Party, Person, Purse, Request } from "../core/menu";
import type { Action as KeyAction } from "../input/keymap";
import type { Choices } from "../settings";
import type { Option } from "./options";

/** What the menu asks of the page itself, and not of the Go client. */
export type Errand = "copyInvitation" | "copyRecoveryCode" | "leave";

export type Choice = Request | ["errand", Errand] | ["option", ...Option];

export interface Action {
  label: string;
  request: Choice;
  disabled?: boolean;
  /** Set for one that is on or off. */
  pressed?: boolean;
}

/** A heading, a line of explanation, or something with what can be done about it. */
export interface Row {
  kind: "heading" | "note" | "entry" | "locked" | "pager";
  text: string;
  detail?: string;
  actions?: Action[];
}

/** All that the menu knows. */
export interface Situation {
  self: string;
  selfName: string;
  hold: string;
  party: Party;
  listing?: Listing;
  purse: Purse;
  /** The other travelers in the room, the nearest first. */
  others: Person[];
  items: Person[];
  /** The vehicles that this room can call home. */
  vehicles: Person[];
  /** The address that leads to this room. */
  invitation: string;
  /** Whether the player has a recovery code, and no account. */
  guest: boolean;
  /** What each traveler is doing, by key. */
  doings: Partial<Record<string, string>>;
  choices: Choices;
  /** What is printed on each action's key, and the action that is waiting for a new one. */
  keys: Partial<Record<KeyAction, string>>;
  rebinding?: KeyAction | undefined;
}

export const heading = (text: string): Row => ({ kind: "heading", text });
export const note = (text: string): Row => ({ kind: "note", text });
export const entry = (text: string, detail: string, ...actions: Action[]): Row => ({
  kind: "entry",
  text,
  detail,
  actions,
});
