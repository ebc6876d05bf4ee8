import assert from "node:assert/strict";
import { test } from "node:test";
import { Releases } from "../../src/net/releases";

test("a release has one fetch in flight, and is fetched again only when asked for", async () => {
  const requests: { asked: string; answer: (response: Response) => void }[] = [];
  const fetch = (path: string, { cache }: RequestInit) =>
    new Promise((answer) => requests.push({ asked: `${path} ${cache ?? ""}`, answer }));
  Object.assign(globalThis, { fetch });
  const heard: string[] = [];
  const releases = new Releases(
    (encoded) => heard.push(new TextDecoder().decode(encoded)),
    (release, reason) => heard.push(`${release}: ${reason}`),
  );

  const first = ["a", "a", "b", "a"].map((release) => releases.fetch(release));
  requests[0]?.answer(new Response("", { status: 503 }));
  requests[1]?.answer(new Response("level b"));
  await Promise.all(first);
  assert.deepEqual(heard, ["a: The server answered /releases/a with status 503.", "level b"]);

  void releases.fetch("a");
  void releases.fetch("b");
  assert.deepEqual(
    requests.map(({ asked }) => asked),
    ["/releases/a default", "/releases/b default", "/releases/a default", "/releases/b reload"],
  );
});
