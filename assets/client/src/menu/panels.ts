// What each part of the menu offers, as plain data.
import type { Request } from "../core/menu";
import { placeText } from "../hud/words";
import { players, settings } from "./options";
import { entry, heading, note, type Action, type Errand, type Row, type Situation } from "./rows";

/** How many of the nearest travelers an item's row offers it to. */
const maxRecipients = 3;

const orNote = (rows: Row[], text: string): Row[] => (rows.length > 0 ? rows : [note(text)]);

function places({ listing }: Situation, rooms: boolean): Row[] {
  if (listing?.rooms !== rooms) return [note("Asking the server…")];
  const { page, pages, refusal } = listing;
  const rows = listing.destinations.map(({ id, title, lock, here }): Row => {
    const text = rooms ? placeText(title, id) : title;
    if (here) return entry(text, "You are here");
    if (lock) return { kind: "locked", text, detail: `Locked: ${lock}` };
    const request: Request = [rooms ? "visit" : "chooseWorld", id];
    return entry(text, "", { label: rooms ? "Visit" : "Travel", request, disabled: refusal !== "" });
  });
  const turn = (label: string, to: number): Action => ({
    label,
    request: [rooms ? "listRooms" : "listWorlds", String(Math.min(pages, Math.max(1, to)))],
  });
  if (pages > 1) {
    const actions = [turn("Previous", page - 1), turn("Next", page + 1)];
    const leap = Math.round(Math.sqrt(pages));
    if (leap > 2) actions.splice(0, 2, turn(`Back ${leap}`, page - leap), ...actions, turn(`On ${leap}`, page + leap));
    rows.push({ kind: "pager", text: `Page ${page} of ${pages}`, actions });
  }
  return refusal ? [note(refusal), ...rows] : rows;
}

function map(situation: Situation): Row[] {
  const [leader] = situation.party.members;
  if (!leader) return places(situation, false);
  const leads = leader.key === situation.self;
  const who = leads ? "Your party is waiting, and will follow you." : "You travel alone: only the leader is followed.";
  return [note(who), ...places(situation, false)];
}

function party({ self, party: { members, inviter }, others }: Situation): Row[] {
  const rows: Row[] = [];
  const leads = (members[0]?.key ?? self) === self;
  if (inviter) {
    const accept: Action = { label: "Accept", request: ["accept", inviter.key] };
    rows.push(entry(inviter.name, "invites you to a party", accept, { label: "Decline", request: ["decline"] }));
  }
  if (members.length > 0) rows.push(heading("Your party"));
  for (const [i, { key, name }] of members.entries()) {
    const leave: Action = { label: leads ? "End the party" : "Leave the party", request: ["leaveParty"] };
    rows.push(entry(name, i === 0 ? "Leader" : "", ...(key === self ? [leave] : [])));
  }
  if (!leads) return rows;
  const invitations = others
    .filter((other) => !members.some(({ key }) => key === other.key))
    .sort((a, b) => a.name.localeCompare(b.name) || a.key.localeCompare(b.key))
    .map(({ key, name }) => entry(name, "", { label: "Invite", request: ["invite", key] }));
  return [...rows, heading("In this room"), ...orNote(invitations, "There is nobody here to invite.")];
}

function belongings({ items, others, purse }: Situation): Row[] {
  const recipients = others.slice(0, maxRecipients).sort((a, b) => a.key.localeCompare(b.key));
  const carried = items.map(({ key, name }) => {
    const gifts = recipients.map((to): Action => ({ label: `Hand to ${to.name}`, request: ["handOver", key, to.key] }));
    return entry(name, "", { label: "Drop", request: ["drop", key] }, ...gifts);
  });
  const resources = purse.resources.map(({ name, count }) => entry(name, String(count)));
  const keepsakes = purse.keepsakes.map((name) => entry(name, ""));
  return [
    ...[heading("Items"), ...orNote(carried, "You carry nothing.")],
    ...[heading("Resources"), ...orNote(resources, "None yet.")],
    ...[heading("Keepsakes"), ...orNote(keepsakes, "None yet.")],
  ];
}

function vehicles(situation: Situation): Row[] {
  const rows = situation.vehicles.map(({ key, name }) =>
    entry(name, "", { label: "Call home", request: ["callHome", key] }),
  );
  return orNote(rows, "None of this room's vehicles is away.");
}

function journey({ invitation, guest }: Situation): Row[] {
  const errand = (label: string, name: Errand): Action => ({ label, request: ["errand", name] });
  const recovery = [
    heading("Play in another browser"),
    entry(
      "Your recovery code gives whoever has it your travelers.",
      "",
      errand("Copy recovery code", "copyRecoveryCode"),
    ),
  ];
  return [
    ...[heading("Invite a friend to this room"), entry(invitation, "", errand("Copy invitation", "copyInvitation"))],
    ...(guest ? recovery : []),
    ...[
      heading("Leave"),
      entry("Your traveler stays here until you return.", "", errand("Back to the lobby", "leave")),
    ],
  ];
}

export const panels = {
  visit: { title: "Visit another room", rows: (situation: Situation) => places(situation, true) },
  map: { title: "World map", rows: map },
  party: { title: "Party", rows: party },
  belongings: { title: "Satchel", rows: belongings },
  vehicles: { title: "Vehicles", rows: vehicles },
  journey: { title: "Invite or leave", rows: journey },
  players: { title: "Players", rows: players },
  settings: { title: "Settings", rows: settings },
};

export type Panel = keyof typeof panels;

/** The rows of a panel. In the world, a held traveler can only leave their party. */
export function rowsOf(panel: Panel, situation: Situation): Row[] {
  if (!situation.hold || ["journey", "players", "settings"].includes(panel)) return panels[panel].rows(situation);
  const rows = panel === "visit" || panel === "map" ? [] : panels[panel].rows(situation);
  for (const action of rows.flatMap((row) => row.actions ?? [])) action.disabled = action.request[0] !== "leaveParty";
  return [note(situation.hold), ...rows];
}
