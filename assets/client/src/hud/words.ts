import type { Prompt } from "../core/events";

/** How the page stands with the server. */
export type Status =
  | { state: "loading" | "connecting" | "playing" }
  | { state: "reconnecting" | "waiting" | "refused" | "failed"; reason: string };

export const statusTitles: Record<Status["state"], string> = {
  loading: "Loading…",
  connecting: "Connecting…",
  playing: "",
  reconnecting: "Reconnecting…",
  waiting: "Trying to join…",
  refused: "The server turned you away",
  failed: "Wayfare cannot run",
};

/** What the prompt says. */
export function promptText({ action, label }: Prompt): string {
  switch (action) {
    case "none":
      return "";
    case "take":
      return `Take the ${label}`;
    case "drive":
      return `Drive the ${label}`;
    case "ride":
      return `Ride in the ${label}`;
    case "blocked":
      return "The way to the seat is blocked";
    case "stand":
      return "Stand up";
    case "enter":
      return label || "Go through";
    case "travel":
      return "Travel with the cart and passengers";
  }
}

export type Role = "walking" | "driving" | "riding";

/** The keys worth showing in each role, with what they do. */
export const hints: Record<Role, [keys: string, meaning: string][]> = {
  walking: [
    ["W A S D", "Walk"],
    ["Space", "Jump"],
    ["Mouse", "Look"],
    ["V", "View"],
  ],
  driving: [
    ["W S", "Drive"],
    ["A D", "Steer"],
    ["Space", "Jump off"],
    ["Mouse", "Look"],
    ["V", "View"],
  ],
  riding: [
    ["Space", "Jump off"],
    ["Mouse", "Look"],
    ["V", "View"],
  ],
};

/** Names a seat, counted from 0. */
export function seatText(vehicle: string, seat: number): string {
  return seat === 0 ? `Driving the ${vehicle}` : `Riding in the ${vehicle}, seat ${seat + 1}`;
}

/** The line under a room's name, from its id: `route:<region>:<world>:<instance>`. */
export function roomText(room: string, travelers: number): string {
  return `Room ${room.slice(room.lastIndexOf(":") + 1)} · ${travelers} ${travelers === 1 ? "traveler" : "travelers"}`;
}
