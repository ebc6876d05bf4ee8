import assert from "node:assert/strict";
import { test } from "node:test";
import { maxListedRooms, offersOf, roomOffers } from "../../src/lobby/offers";
import { readCode } from "../../src/lobby/recovery";
import { troubleOf } from "../../src/lobby/trouble";
import type { Overview, Wish } from "../../src/net/desk";
import { Refusal, type Refused } from "../../src/net/refusal";

const worlds = ["vault", "court", "downs"].map((id) => ({ id, name: id, locked: id === "vault", release: `#${id}` }));
const journey = (id: string, room: string, served = true) => ({
  id,
  name: id,
  room,
  title: "Court",
  served,
  release: `#${id}`,
});
const journeys = [journey("Ada", "gone:1", false), journey("Bo", "court:2"), journey("Cy", "court:3")];
const offered = (changes: Partial<Overview>) => offersOf({ region: "west", passphrase: false, worlds, ...changes });
const continuing = (id: string): Wish => ({ route: "continue", region: "west", journey: id });

test("a newcomer gets the form, and the worlds that are not locked", () => {
  const { first, form, worlds, release } = offered({ journeys: null });
  assert.deepEqual(
    [first, form, worlds.map(({ id }) => id), release],
    [undefined, "open", ["court", "downs"], "#court"],
  );
});

test("where no world is open to guests, there is no form to fill in vain", () => {
  const { form, greeting } = offered({ worlds: worlds.slice(0, 1) });
  assert.deepEqual([form, greeting], ["none", "No world here is open to guests. Sign in with your key."]);
});

test("one who returns continues the last journey that is served, and can reach the others", () => {
  const { first, form, earlier, release } = offered({ journeys });
  assert.deepEqual(first, { label: "Continue your journey", detail: "Bo · Court, room 2", wish: continuing("Bo") });
  assert.deepEqual([form, release, earlier.map(({ wish }) => wish)], ["folded", "#Bo", [undefined, continuing("Cy")]]);
});

test("an invitation continues a traveler who is in its room, and otherwise comes before continuing", () => {
  const there = offered({ journeys, invitation: { room: "court:3", title: "Court" } });
  assert.deepEqual([there.first?.wish, there.form, there.invitedTo], [continuing("Cy"), "none", "Court, room 3"]);
  const { first, form, second, worlds } = offered({ journeys, invitation: { room: "court:4", title: "Court" } });
  assert.deepEqual([first, form, second?.wish, worlds], [undefined, "open", continuing("Bo"), []]);
});

test("an account has no form, and takes an invitation under its own name", () => {
  const { first, form } = offered({ account: "ada", invitation: { room: "court:4", title: "Court" } });
  assert.deepEqual([first?.wish, form], [{ route: "enter", region: "west", room: "court:4", name: "ada" }, "none"]);
});

test("of 10,000 rooms a few are listed, and a search finds any", () => {
  const rooms = Array.from({ length: 10_000 }, (_, i) => ({
    room: `route:west:court:${i + 1}`,
    title: "The Court",
    traveler: false,
  }));
  const all = roomOffers(rooms, "", "ada");
  assert.deepEqual([all.offers.length, all.note], [maxListedRooms, "And 9980 more. Search to find them."]);
  assert.deepEqual(
    roomOffers(rooms, " COURT, 9876", "ada").offers.map(({ wish }) => wish),
    [{ route: "enter", region: "west", room: "court:9876", name: "ada" }],
  );
  assert.match(roomOffers(rooms, "isle", "ada").note, /No room has that name/);
  assert.match(roomOffers([], "", "ada").note, /No room is open to you yet/);
});

const refused = (code: string, more?: Partial<Refused>) => new Refusal({ error: "No.", code, retry: false, ...more });

test("a full room's offer keeps what was typed, and never takes the place of a journey", () => {
  const full = refused("full", { offer: { room: "court:2", title: "Court" } });
  const typed: Wish = { route: "enter", name: "Ada", passphrase: "open", room: "court:1" };
  assert.deepEqual(troubleOf(full, typed).offer?.wish, { ...typed, room: "court:2", journey: undefined });
  const { offer } = troubleOf(full, continuing("Bo"));
  assert.deepEqual([offer?.wish?.route, offer?.wish?.journey], ["enter", undefined]);
  assert.match(offer?.detail ?? "", /new traveler/);
});

test("each refusal comes with what to do", () => {
  const codes = "passphrase forbidden locked region room journey full journeys busy release unavailable unreachable";
  for (const code of codes.split(" ")) assert.ok(troubleOf(refused(code)).advice, code);
  assert.equal(troubleOf(refused("rate", { retryAfter: 12 })).advice, "Wait 12 s, and try again.");
  assert.equal(troubleOf(refused("passphrase")).field, "passphrase");
});

test("a recovery code is read however it was copied", () => {
  assert.equal(readCode(" abcd efgh–ijkl-MNOP\nqrst2345 67\t"), "ABCD-EFGH-IJKL-MNOP-QRST-2345-67");
  for (const typed of ["", "ABCD", "wfk_".padEnd(26, "a"), "é".repeat(26)]) assert.equal(readCode(typed), undefined);
});
