import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { maxAsked, Nodes, pace } from "../../src/net/nodes";
import { address, deadNode, installNodes, type FakeNode } from "./network";

const [a, b] = ["http://a", "https://b:8443"];
const live: FakeNode = () => Response.json(address);

test("the page keeps to its own node while that answers", async () => {
  const [asked, nodes] = [installNodes({ [a]: live, [b]: live }), new Nodes(a)];
  nodes.learn(a, [`${b}/`, "javascript:alert(1)", "nonsense"]);
  assert.deepEqual([await nodes.reach(), asked], [{ origin: a, address }, [`${a}/connect`]]);
  nodes.passOver();
  assert.equal((await nodes.reach()).origin, b);
  nodes.passOver();
  assert.equal((await nodes.reach()).origin, a, "what is not an address was not learnt");
});

test("a frozen node costs one head start, once", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [asked, nodes] = [installNodes({ [a]: () => undefined, [b]: live }), new Nodes(a)];
  nodes.learn(a, [b]);
  const reaching = nodes.reach();
  await settle();
  t.mock.timers.tick(pace.headStartMs);
  await reaching;
  await nodes.reach();
  assert.deepEqual([nodes.current, asked], [b, [a, b, b].map((origin) => `${origin}/connect`)]);
});

test("among many dead nodes each search is short, and the live one is found", async () => {
  const dead = Array.from({ length: 30 }, (_, i) => `http://dead${i}`);
  const asked = installNodes({ ...Object.fromEntries([a, ...dead].map((origin) => [origin, deadNode])), [b]: live });
  const nodes = new Nodes(a);
  nodes.learn(a, [...dead, b]);
  for (let searches = 1; nodes.current !== b; searches++) {
    await nodes.reach().catch((error: unknown) => assert.match(String(error), /not answering/));
    assert.ok(asked.length <= searches * (maxAsked + 1) && searches <= 11, `${asked.length} in ${searches} searches`);
  }
});

test("a node that has left the region is forgotten, but the page's own origin never is", async () => {
  const [asked, nodes] = [installNodes({ [a]: live, [b]: deadNode }), new Nodes(a)];
  nodes.learn(a, ["http://gone"]);
  nodes.learn(b, []);
  nodes.passOver(a);
  await nodes.reach();
  assert.deepEqual(asked, [`${b}/connect`, `${a}/connect`]);
});
