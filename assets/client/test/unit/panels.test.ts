import assert from "node:assert/strict";
import { test } from "node:test";
import type { Listing } from "../../src/core/menu";
import { rowsOf, type Panel } from "../../src/menu/panels";
import type { Situation } from "../../src/menu/rows";
import { storedSettings } from "./fixtures";

const person = (name: string) => ({ key: name.toLowerCase(), name });
const [ada, bo, cy] = [person("Ada"), person("Bo"), person("Cy")];

/** Each row as a line, with the requests of the buttons that work. */
function offered(panel: Panel, changes: Partial<Situation>): string[] {
  const situation: Situation = {
    self: "ada",
    hold: "",
    party: { members: [] },
    purse: { resources: [], keepsakes: [] },
    others: [cy, bo],
    items: [],
    vehicles: [],
    invitation: "http://a/?room=court:1",
    guest: true,
    selfName: "Ada",
    doings: { bo: "Swimming" },
    choices: storedSettings().settings.now,
    keys: {},
    ...changes,
  };
  return rowsOf(panel, situation).map(({ text, detail, actions = [] }) => {
    const requests = actions.filter(({ disabled }) => !disabled).map(({ request }) => request.join(" "));
    return [text, detail, ...requests].filter(Boolean).join(" | ");
  });
}

const worlds: Listing = {
  rooms: false,
  page: 1,
  pages: 1,
  refusal: "",
  destinations: [
    { id: "a", title: "A", lock: "", here: true },
    { id: "b", title: "B", lock: "needs a key", here: false },
    { id: "c", title: "C", lock: "", here: false },
  ],
};

test("the map offers the worlds that are open, and says why the others are not", () => {
  const closed = ["A | You are here", "B | Locked: needs a key"];
  assert.deepEqual(offered("map", { listing: worlds }), [...closed, "C | chooseWorld c"]);
  assert.deepEqual(offered("map", { listing: { ...worlds, refusal: "No." } }), ["No.", ...closed, "C"]);
  assert.deepEqual(offered("visit", { listing: worlds }), ["Asking the server…"]);
});

test("a long list of rooms is turned by a page or a leap, within its ends", () => {
  const destinations = [{ id: "route:r:a:12", title: "A", lock: "", here: false }];
  assert.deepEqual(offered("visit", { listing: { rooms: true, page: 2, pages: 1000, refusal: "", destinations } }), [
    "A, room 12 | visit route:r:a:12",
    "Page 2 of 1000 | listRooms 1 | listRooms 1 | listRooms 3 | listRooms 34",
  ]);
});

test("only a leader, or someone in no party, can invite", () => {
  assert.deepEqual(offered("party", { party: { members: [], inviter: bo } }), [
    "Bo | invites you to a party | accept bo | decline",
    ...["In this room", "Bo | invite bo", "Cy | invite cy"],
  ]);
  assert.deepEqual(offered("party", { party: { members: [ada, bo] } }), [
    ...["Your party", "Ada | Leader | leaveParty", "Bo"],
    ...["In this room", "Cy | invite cy"],
  ]);
  assert.deepEqual(offered("party", { party: { members: [bo, ada] } }), [
    "Your party",
    "Bo | Leader",
    "Ada | leaveParty",
  ]);
});

test("belongings can be dropped and handed over, and vehicles called home", () => {
  const purse = { resources: [{ name: "Oil", count: 3 }], keepsakes: ["Seal"] };
  assert.deepEqual(offered("belongings", { items: [person("Lamp")], purse }), [
    ...["Items", "Lamp | drop lamp | handOver lamp bo | handOver lamp cy"],
    ...["Resources", "Oil | 3", "Keepsakes", "Seal"],
  ]);
  assert.deepEqual(offered("vehicles", { vehicles: [person("Cart")] }), ["Cart | callHome cart"]);
});

test("a held traveler can only leave the party", () => {
  const held = { hold: "Wait.", party: { members: [bo, ada] }, listing: worlds, vehicles: [person("Cart")] };
  assert.deepEqual(offered("party", held), ["Wait.", "Your party", "Bo | Leader", "Ada | leaveParty"]);
  assert.deepEqual(offered("map", held), ["Wait."]);
  assert.deepEqual(offered("vehicles", held), ["Wait.", "Cart"]);
});

test("even a held traveler can invite and leave, and only a guest has a recovery code", () => {
  const errands = (changes: Partial<Situation>) =>
    offered("journey", changes)
      .join()
      .match(/(?<=errand )\w+/g);
  assert.deepEqual(errands({ hold: "Waiting" }), ["copyInvitation", "copyRecoveryCode", "leave"]);
  assert.deepEqual(errands({ guest: false }), ["copyInvitation", "leave"]);
});

test("the players are listed by name, and can be muted even while one is held", () => {
  assert.deepEqual(offered("players", { hold: "Wait.", party: { members: [ada, bo] } }), [
    "3 in this room",
    "Ada | You · in your party",
    "Bo | Swimming · in your party | option mute bo",
    "Cy | option mute cy",
  ]);
});
