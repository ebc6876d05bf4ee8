import type { Prompt } from "../core/events";
import type { Thing } from "../core/frame";
import type { Control, Labels } from "../input/labels";

/** How the page stands with the server. */
export type Status =
  | { state: "lobby" | "loading" | "connecting" | "playing" | "restoring" }
  | { state: "stalled" | "reconnecting" | "waiting" | "outdated" | "failed"; reason: string };

export const statusTitles: Record<Status["state"], string> = {
  lobby: "",
  loading: "Loading…",
  connecting: "Connecting…",
  playing: "",
  restoring: "The graphics were lost, and are being restored…",
  stalled: "Waiting for the server…",
  reconnecting: "Reconnecting…",
  waiting: "Trying to join…",
  outdated: "The server runs another version",
  failed: "Wayfare cannot run",
};

/** What the button says, in the states that only loading the page again can end. */
export const statusButtons: Partial<Record<Status["state"], string>> = {
  outdated: "Reload",
  failed: "Try again",
};

/** What the prompt says to a traveler in a role. */
export function promptText({ action, label }: Prompt, role: Role): string {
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
      return `Travel with the ${role === "rafting" ? "raft" : "cart"} and passengers`;
    case "right":
      return `Set the ${label} upright`;
    case "open":
      return `Open the ${label}`;
    case "close":
      return `Close the ${label}`;
    case "use":
      return label || "Use";
    case "land":
      return "Leave god mode";
  }
}

export type Role = "walking" | "swimming" | "driving" | "rafting" | "riding" | "flying";

/** What a traveler is doing, as far as the keys go. */
export function roleOf({ vehicle, seat, swimming, flying }: Thing): Role {
  if (flying) return "flying";
  if (!vehicle) return swimming ? "swimming" : "walking";
  if (seat > 0) return "riding";
  return vehicle.about.object?.vehicle?.drive === "water" ? "rafting" : "driving";
}

/** Keys or buttons, and what they do. */
export type Hint = [caps: readonly string[], meaning: string];

/** A game's own hints, and those of a role whose keys it has left alone. */
export function hintsFor(role: Role, own: readonly Hint[], labels: Pick<Labels, "of">): Hint[] {
  const taken = own.flatMap(([caps]) => caps);
  const usual = hints[role].map(([control, meaning]): Hint => [labels.of(control), meaning]);
  return [...own, ...usual.filter(([caps]) => !caps.every((cap) => taken.includes(cap)))];
}

const looking: [Control, string][] = [
  ["look", "Look"],
  ["view", "View"],
];

/** The controls worth showing in each role. */
export const hints: Record<Role, [Control, string][]> = {
  walking: [["move", "Walk"], ["jump", "Jump"], ...looking],
  swimming: [["move", "Swim, climb out"], ...looking],
  driving: [["throttle", "Drive"], ["steer", "Steer"], ["handbrake", "Handbrake"], ["jump", "Jump off"], ...looking],
  rafting: [["throttle", "Paddle"], ["steer", "Steer"], ["jump", "Jump off"], ...looking],
  flying: [
    ["move", "Fly"],
    ["handbrake", "Faster"],
    ["look", "Look"],
    ["interact", "Land"],
  ],
  riding: [["jump", "Jump off"], ...looking],
};

/** A thing's name, with the count of a stack. */
export function nameOf({ about, count }: Thing): string {
  return count > 1 ? `${about.name} ×${count}` : about.name;
}

/** Says where a traveler is: in which seat, if any. */
export function seatText({ vehicle, seat, swimming, flying, limp }: Thing): string {
  if (flying) return "In god mode";
  if (limp) return "Thrown";
  if (!vehicle) return swimming ? "Swimming" : "On foot";
  const { name } = vehicle.about;
  return seat === 0 ? `Driving the ${name}` : `Riding in the ${name}, seat ${seat + 1}`;
}

/** Names a room, from its world's title and an id that ends in its instance. */
export function placeText(title: string, room: string): string {
  return `${title}, room ${instanceOf(room)}`;
}

function instanceOf(room: string): string {
  return room.slice(room.lastIndexOf(":") + 1);
}

/** The line under a room's name, from its id: `route:<region>:<world>:<instance>`. */
export function roomText(room: string, travelers: number): string {
  return `Room ${instanceOf(room)} · ${travelers} ${travelers === 1 ? "traveler" : "travelers"}`;
}
