// What the lobby offers a visitor, as plain data.
import { placeText } from "../hud/words";
import type { OpenRoom, Overview, SavedJourney, Wish } from "../net/desk";
import { invitationTo } from "../net/invitation";

/** A button. One with no wish cannot be pressed. */
export interface Offer {
  label: string;
  detail: string;
  wish?: Wish;
}

export interface Offers {
  /** The line under the title. */
  greeting: string;
  /** The room that the address invites to. */
  invitedTo?: string;
  /** The way in that needs no form. */
  first?: Offer;
  /** The form for a new traveler is the main thing, or is folded away. */
  form: "open" | "folded" | "none";
  /** What follows an open form. */
  second?: Offer;
  earlier: Offer[];
  /** The worlds to start in, if there is a choice. */
  worlds: { id: string; name: string }[];
  /** The level that is most likely to be wanted. */
  release?: string;
}

/** How many of an account's rooms are listed at once. A search finds the rest. */
export const maxListedRooms = 20;

export function offersOf(overview: Overview): Offers {
  const { region, invitation, account } = overview;
  const journeys = overview.journeys ?? [];
  const worlds = overview.worlds.filter(({ locked }) => !locked);
  const resident = journeys.find(({ room, served }) => served && room === invitation?.room);
  const last = resident ?? journeys.find(({ served }) => served);
  const resume = last && {
    ...resumption(last, region),
    label: "Continue your journey",
    detail: `${last.name} · ${placeText(last.title, last.room)}`,
  };
  const offers: Offers = {
    greeting: greetingFor(account, last !== undefined, worlds.length > 0),
    first: resume,
    form: account || worlds.length === 0 ? "none" : last ? "folded" : "open",
    earlier: account ? [] : journeys.filter((other) => other !== last).map((other) => resumption(other, region)),
    worlds: invitation || worlds.length < 2 ? [] : worlds,
    release: (last ?? worlds[0])?.release,
  };
  if (!invitation) return offers;
  const invitedTo = placeText(invitation.title, invitation.room);
  if (resident) return { ...offers, invitedTo, form: "none" };
  const wish: Wish = { route: "enter", region, room: invitation.room, name: account };
  const first = account ? { label: "Enter the world", detail: invitedTo, wish } : undefined;
  return { ...offers, invitedTo, first, form: account ? "none" : "open", second: resume, release: invitation.release };
}

function greetingFor(account: string | undefined, returning: boolean, open: boolean): string {
  if (account) return `Signed in as ${account}`;
  if (returning) return "Welcome back";
  return open ? "A world to share, on foot and on wheels" : "No world here is open to guests. Sign in with your key.";
}

function resumption({ id, name, title, room, served }: SavedJourney, region: string): Offer {
  if (!served) return { label: name, detail: "Kept safe, in a room that is not open now" };
  return { label: name, detail: placeText(title, room), wish: { route: "continue", region, journey: id } };
}

/** Those of an account's rooms that have every word of a search, and a line about the rest. */
export function roomOffers(
  rooms: readonly OpenRoom[],
  search: string,
  name: string,
): { offers: Offer[]; note: string } {
  const words = search.toLowerCase().split(/[\s,]+/);
  const found = rooms.filter(({ title, room }) =>
    words.every((word) => placeText(title, room).toLowerCase().includes(word)),
  );
  const offers = found.slice(0, maxListedRooms).map(({ title, room, traveler }): Offer => ({
    label: placeText(title, room),
    detail: traveler ? "Your traveler is here" : "Start a journey here",
    wish: { route: "enter", ...invitationTo(room), name },
  }));
  if (rooms.length === 0) return { offers, note: "No room is open to you yet. Ask whoever gave you your key." };
  if (found.length === 0) return { offers, note: "No room has that name." };
  const unlisted = found.length - offers.length;
  return { offers, note: unlisted > 0 ? `And ${unlisted} more. Search to find them.` : "" };
}
