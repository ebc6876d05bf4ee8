// What the menu and the Go client say to each other. netcode/browser/internal/page/menu.go has the other side.

export interface Person {
  key: string;
  name: string;
}

export interface Party {
  /** The leader first, or none. */
  members: Person[];
  inviter?: Person;
}

/** A page of the region's worlds, or of its rooms. */
export interface Listing {
  rooms: boolean;
  /** From 1. */
  page: number;
  pages: number;
  /** Why there is no travel by menu from here, or empty. */
  refusal: string;
  /** `lock` is what the traveler lacks to enter, or empty. */
  destinations: { id: string; title: string; lock: string; here: boolean }[];
}

/** What a traveler has besides items. */
export interface Purse {
  resources: { name: string; count: number }[];
  keepsakes: string[];
}

export type MenuEvent =
  | { type: "held"; text: string }
  | ({ type: "party" } & Party)
  | ({ type: "listing" } & Listing)
  | ({ type: "purse" } & Purse)
  | { type: "vehicles"; away: Person[] };

/** A method of netcode.Client, with its arguments. */
export type Request =
  | ["decline" | "leaveParty" | "openMap" | "closeMap" | "listVehicles"]
  | ["visit" | "chooseWorld" | "listWorlds" | "listRooms" | "invite" | "accept" | "drop" | "callHome", string]
  | ["choose" | "chat", string]
  | ["handOver", string, string];
