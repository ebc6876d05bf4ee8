import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Desk, type Wish } from "../../src/net/desk";
import { Identity } from "../../src/net/identity";
import { Journey } from "../../src/net/journey";
import { Nodes } from "../../src/net/nodes";
import { address, deadNode, FakeSocket, installNetwork, installNodes, last, type FakeNode } from "./network";
import { Browser } from "./profiles";

const [a, b] = ["http://a", "http://b"];
const wish: Wish = { route: "enter", region: "west", name: "Ada", passphrase: "open" };

async function setUp() {
  installNetwork();
  const requests: unknown[] = [];
  const live: FakeNode = (path, body, bearer) => {
    if (path === "/connect") return Response.json(address);
    const ticket = `t${requests.push([path, bearer, body])}`;
    return Response.json({ ticket, journey: "j", nodes: [a, b], ...(!bearer && { credential: "CODE" }) });
  };
  const region = { [a]: live, [b]: live };
  const asked = installNodes(region);
  const desk = new Desk(new Nodes(a), await Identity.claim(new Browser().tab()));
  return { requests, region, asked, journey: new Journey(desk, wish, await desk.admit(wish)) };
}

/** Returns the ticket, and where it goes. */
async function connect(journey: Journey): Promise<string> {
  FakeSocket.made = [];
  const dialing = journey.dial(["WebSocket"], new AbortController().signal);
  while (FakeSocket.made.length === 0) await Promise.race([settle(), dialing]);
  last(FakeSocket).onopen?.();
  return `${(await dialing).ticket} ${last(FakeSocket).url}`;
}

test("each connection has its own ticket for the one traveler, from a node that is alive", async () => {
  const { requests, region, asked, journey } = await setUp();
  assert.deepEqual([await connect(journey), await connect(journey)], ["t1 ws://a/play", "t2 ws://a/play"]);
  journey.entered();
  region[a] = deadNode;
  assert.equal(await connect(journey), "t3 ws://b/play");
  assert.deepEqual(requests, [
    ["/lobby/enter", "", { region: "west", name: "Ada", passphrase: "open" }],
    ["/lobby/enter", "Bearer CODE", { region: "west", name: "Ada", passphrase: "open", journey: "j" }],
    ["/lobby/continue", "Bearer CODE", { region: "west", journey: "j" }],
  ]);
  assert.doesNotMatch(asked.join(), /CODE|open|t\d/, "no address holds a secret");
});

const troubles = {
  "has lost its journal": Response.json(
    { error: "Away.", code: "unavailable", retry: true, nodes: [] },
    { status: 503 },
  ),
  "is behind a proxy that has lost it": new Response("<h1>Bad Gateway</h1>", { status: 502 }),
  "is answered for by a captive portal": new Response("Sign in to use this network."),
};
for (const [trouble, response] of Object.entries(troubles)) {
  test(`a node that ${trouble} is passed over`, async () => {
    const { region, journey } = await setUp();
    await connect(journey);
    region[a] = (path) => (path === "/connect" ? Response.json(address) : response);
    await assert.rejects(connect(journey), { passing: true });
    assert.equal(await connect(journey), "t2 ws://b/play");
  });
}
