import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { downloadStallMs, fetchRelease } from "../../src/net/http";
import { Releases } from "../../src/net/releases";
import { Models } from "../../src/render/models/shelf";

function setUp() {
  const requests: { asked: string; answer: (response: Response) => void }[] = [];
  const fetch = (path: string, { cache }: RequestInit) =>
    new Promise((answer) => requests.push({ asked: `${path} ${cache ?? ""}`, answer }));
  Object.assign(globalThis, { fetch });
  const [heard, nodes] = [[] as string[], { current: "" }];
  const releases = new Releases(
    nodes,
    (encoded) => heard.push(new TextDecoder().decode(encoded)),
    (release, reason) => heard.push(`${release}: ${reason}`),
  );
  return { requests, heard, nodes, releases };
}

test("a release has one fetch in flight, and is fetched again only when asked for", async () => {
  const { requests, heard, releases } = setUp();
  const first = ["a", "a", "b", "a"].map((release) => releases.fetch(release));
  requests[0]?.answer(new Response("", { status: 503 }));
  requests[1]?.answer(new Response("level b"));
  await Promise.all(first);
  assert.deepEqual(heard.toSorted(), ["a: The server answered /releases/a with status 503.", "level b"]);

  const second = ["a", "b"].map((release) => releases.fetch(release));
  for (const { answer } of requests) answer(new Response());
  await Promise.all(second);
  assert.deepEqual(
    requests.map(({ asked }) => asked),
    ["/releases/a default", "/releases/b default", "/releases/a default", "/releases/b reload"],
  );
});

test("a release that a frozen node owes is fetched from the next, and the late failure is not heard", async () => {
  const { requests, heard, nodes, releases } = setUp();
  const frozen = releases.fetch("a");
  nodes.current = "http://b";
  const fetched = releases.fetch("a");
  requests[1]?.answer(new Response("level a"));
  await fetched;
  requests[0]?.answer(new Response("", { status: 504 }));
  await frozen;
  assert.deepEqual([requests[1]?.asked, heard], ["http://b/releases/a default", ["level a"]]);
});

test("a release that is only anticipated fails quietly, and is fetched once", async () => {
  const { requests, heard, releases } = setUp();
  for (const status of [503, 200, 200]) {
    const anticipated = releases.anticipate("a");
    requests.at(-1)?.answer(new Response("level a", { status }));
    await anticipated;
  }
  assert.deepEqual([requests.length, heard], [2, ["level a"]]);
});

test("a release may take any time to come, but not stall", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let link!: ReadableStreamDefaultController<Uint8Array>;
  const fetch = (_: string, { signal }: RequestInit) => {
    signal?.addEventListener("abort", () => link.error(new Error("aborted")));
    return Promise.resolve(new Response(new ReadableStream<Uint8Array>({ start: (source) => (link = source) })));
  };
  Object.assign(globalThis, { fetch });
  const trickle = async (bytes: number[]) => {
    for (const byte of bytes) {
      t.mock.timers.tick(downloadStallMs - 1);
      link.enqueue(Uint8Array.of(byte));
      await setImmediate();
    }
  };

  const slow = fetchRelease("", "a", "default");
  await trickle([1, 2, 3, 4]);
  link.close();
  assert.deepEqual([...(await slow)], [1, 2, 3, 4]);

  const stalled = fetchRelease("", "a", "default");
  await trickle([1]);
  t.mock.timers.tick(downloadStallMs);
  await assert.rejects(stalled, /not answering/);
});

test("a model that stalls is asked for again, and in the end the player is told", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let asked = 0;
  const fetch = (_: string, { signal }: RequestInit) => {
    asked++;
    return new Promise((_, reject) => signal?.addEventListener("abort", reject));
  };
  Object.assign(globalThis, { fetch });
  const models = new Models({ parse: () => assert.fail("nothing has come"), sleep: () => Promise.resolve() });
  const told: string[] = [];
  models.failed = (reason) => told.push(reason);
  for (let wait = 0; wait < 10 && models.want("a") === "loading"; wait++) {
    t.mock.timers.tick(downloadStallMs);
    await setImmediate();
  }
  assert.deepEqual([models.want("a"), asked], ["failed", 4]);
  assert.match(told.join(), /^The model a cannot be loaded.*not answering\.$/);
});
