import { placeText } from "../hud/words";
import { reasonOf } from "../net/backoff";
import type { Wish } from "../net/desk";
import { Refusal } from "../net/refusal";
import type { Offer } from "./offers";

/** Something that went wrong, and what to do. */
export interface Trouble {
  text: string;
  advice?: string;
  offer?: Offer;
  /** The id of the input to correct. */
  field?: string;
}

const byCode = new Map([
  ["passphrase", "Ask whoever invited you, and type it again."],
  ["forbidden", "Only whoever runs this server can change that."],
  ["locked", "Start in another world, and find your way there."],
  ["region", "Check the address with whoever sent it, or start here instead."],
  ["room", "Check the address with whoever sent it, or start in another room."],
  ["journey", "Choose another journey, or start afresh."],
  ["journeys", "Continue one of your earlier journeys."],
  ["busy", "Places come free as others leave. Try again in a minute."],
  ["release", "Tell whoever runs this server."],
  ["unavailable", "Nothing is lost. Try again in a moment."],
  ["unreachable", "Check your connection, and try again."],
]);

/** What the player can do about a refusal, whose own sentence says what happened. */
function adviceOn({ code, offer, waitMs }: Refusal): string {
  if (code === "rate") return `Wait ${Math.ceil(waitMs / 1000)} s, and try again.`;
  if (code === "full")
    return offer ? "Try again when somebody has left, or take another room." : "Try again when somebody has left.";
  return byCode.get(code) ?? "";
}

/** A refusal of a wish may offer another room, which is the player's to take. */
export function troubleOf(error: unknown, wish?: Wish): Trouble {
  if (!(error instanceof Refusal)) return { text: reasonOf(error) };
  const trouble: Trouble = { text: error.message, advice: adviceOn(error) };
  if (error.code === "passphrase") return { ...trouble, field: "passphrase" };
  if (error.code === "request" && wish?.route === "enter") return { ...trouble, field: "name" };
  if (!error.offer || !wish) return trouble;
  const { title, room } = error.offer;
  const instead: Wish = { ...wish, route: "enter", journey: undefined, room };
  const detail = wish.route === "enter" ? "There is space there" : "As a new traveler. Your journey is kept.";
  return { ...trouble, offer: { label: `Enter ${placeText(title, room)}`, detail, wish: instead } };
}
