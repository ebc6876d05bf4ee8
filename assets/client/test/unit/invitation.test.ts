import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, invitationIn, invitationTo } from "../../src/net/invitation";

const invitation = invitationTo("route:west:court:12");

test("a room's address is plain to read, and leads back to it", () => {
  const address = addressOf("http://a:7420", invitation);
  assert.equal(address, "http://a:7420/?region=west&room=court:12");
  assert.deepEqual(invitationIn(new URL(address).search), invitation);
});

test("the address bar keeps this browser's options, and nothing else", () => {
  const query = "?name=Ada&quality=low&room=isle:1&passphrase=typed-in";
  assert.equal(addressOf("", invitation, query), "/?region=west&room=court:12&quality=low");
  assert.equal(addressOf("", undefined, "?room=isle:1"), "/");
});

test("an address may name a room, a region or neither", () => {
  assert.deepEqual(["?room=court:1", "?region=east", "?room=&name=Ada"].map(invitationIn), [
    { room: "court:1" },
    { region: "east" },
    undefined,
  ]);
});
