import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { longestDelayMs, retryDelay, shortDelayMs, shortDelays } from "../../src/net/backoff";
import type { Connection, Receiver, Transport } from "../../src/net/connection";
import type { Way } from "../../src/net/journey";
import { outageMs, Redialer, soundMs, suspicionMs } from "../../src/net/redialer";
import { Refusal } from "../../src/net/refusal";

const nothing = () => undefined;

class FakeConnection implements Connection {
  readonly transport = "WebTransport";
  readonly sendStream = nothing;
  readonly sendDatagram = nothing;
  receiver: Receiver | undefined;
  open = true;

  listen(receiver: Receiver): void {
    this.receiver = receiver;
  }

  close(): void {
    this.open = false;
  }

  speak(): void {
    this.receiver?.datagram(new Uint8Array());
  }
}

/** A redialer whose attempts the test decides, on a clock that only the test moves. */
function start(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const dials: { suspect?: Transport; resolve(way: Way): void; reject(error: Error): void }[] = [];
  const log: string[] = [];
  const redialer: Redialer = new Redialer({
    core: {
      connect: (_, ticket) => log.push(`hello ${ticket}`),
      disconnect: (reason) => redialer.closed({ reason, retry: true }),
      receiveStream: () => log.push("stream"),
      receiveDatagram: nothing,
    },
    dial: (suspect) => new Promise((resolve, reject) => dials.push({ suspect, resolve, reject })),
    passOver: () => log.push("elsewhere"),
    heard: nothing,
    retrying: (reason) => log.push(reason),
  });
  t.after(() => redialer.stop({ reason: "", retry: false }));
  const pass = async (milliseconds: number) => {
    await settle();
    now += milliseconds;
    t.mock.timers.tick(milliseconds);
    await settle();
  };
  const open = async () => {
    const connection = new FakeConnection();
    dials.at(-1)?.resolve({ connection, ticket: `t${dials.length}` });
    await settle();
    return connection;
  };
  const play = async () => {
    const connection = await open();
    redialer.entered();
    connection.speak();
    await pass(soundMs + 1);
    return connection;
  };
  return { redialer, ended: redialer.run(), dials, log, pass, open, play };
}

const refusal = (code: string, retry: boolean, retryAfter?: number) =>
  new Refusal({ error: code, code, retry, retryAfter });

test("waits are short for as long as a dead node's rooms take, and then double up to a ceiling", () => {
  const attempts = [0, 1, shortDelays, shortDelays + 1, shortDelays + 2, 5000];
  assert.deepEqual(
    attempts.map((count) => retryDelay(count, 0)),
    [0, 300, 300, 600, 1200, 3000],
  );
  assert.equal(retryDelay(5000, 1), 1500);
  assert.ok(shortDelays * retryDelay(1, 0.5) > 4000);
});

test("it dials through a long outage, and after play follows a goodbye elsewhere at once", async (t) => {
  const { redialer, dials, log, pass, play } = start(t);
  for (let i = 0; i < 200; i++) {
    dials.at(-1)?.reject(i % 2 ? new Error("Down.") : refusal("unavailable", true));
    await pass(longestDelayMs);
  }
  const first = await play();
  redialer.closed({ reason: "Draining.", retry: true });
  assert.deepEqual([dials.length, first.open], [202, false]);
  await play();
  assert.deepEqual(log.slice(-5), ["Down.", "hello t201", "Draining.", "elsewhere", "hello t202"]);
});

for (const [code, retry] of [
  ["forbidden", false],
  ["credential", false],
  ["full", true],
] as const) {
  test(`the refusal "${code}" ends the journey`, async (t) => {
    const { ended, dials, pass } = start(t);
    dials[0]?.reject(refusal(code, retry));
    assert.deepEqual(await ended, { reason: code, retry: false });
    await pass(longestDelayMs);
    assert.equal(dials.length, 1);
  });
}

test("a final goodbye ends the journey, and an attempt that was under way", async (t) => {
  const { redialer, ended, dials, pass, open, play } = start(t);
  const old = await play();
  redialer.observe(outageMs + 1);
  redialer.closed({ reason: "Kicked.", retry: false });
  const late = await open();
  await pass(longestDelayMs);
  assert.deepEqual([(await ended).reason, old.open, late.open, dials.length], ["Kicked.", false, false, 2]);
});

test("a rate limit is waited out", async (t) => {
  const { dials, pass } = start(t);
  dials[0]?.reject(refusal("rate", true, 10));
  await pass(10_000);
  assert.equal(dials.length, 1);
  await pass(shortDelayMs);
  assert.equal(dials.length, 2);
});

test("a room that admits and closes again and again is dialed ever more slowly", async (t) => {
  const { redialer, dials, pass, open } = start(t);
  for (let i = 0; i < 2 * shortDelays; i++) {
    await pass(longestDelayMs);
    (await open()).speak();
    redialer.entered();
    redialer.closed({ reason: "Restarting.", retry: true });
  }
  await pass(longestDelayMs / 2 - 1);
  assert.equal(dials.length, 2 * shortDelays);
});

test("after a second of silence it dials, and keeps the old connection until the new one is in", async (t) => {
  const { redialer, dials, log, open, play } = start(t);
  const old = await play();
  redialer.observe(outageMs);
  assert.equal(dials.length, 1);
  for (const more of [1, 100]) redialer.observe(outageMs + more);
  const next = await open();
  old.receiver?.stream(new Uint8Array());
  old.receiver?.lost();
  assert.deepEqual(log, ["hello t1", "elsewhere", "The server stopped answering.", "hello t2"]);
  assert.ok(old.open);
  redialer.entered();
  assert.deepEqual([old.open, next.open, dials.length], [false, true, 2]);
});

test("if the old connection speaks again, the new one is never used", async (t) => {
  const { redialer, log, open, play } = start(t);
  const old = await play();
  redialer.observe(outageMs + 1);
  old.speak();
  await settle();
  await settle();
  const next = await open();
  assert.deepEqual([old.open, next.open, redialer.connections, log.at(-1)], [true, false, 1, "elsewhere"]);
});

test("a transport is suspect once, after it has long been open and carried no snapshot", async (t) => {
  const { redialer, dials, pass, open } = start(t);
  await open();
  await pass(suspicionMs);
  redialer.observe(suspicionMs);
  await pass(shortDelayMs);
  assert.equal(dials.length, 1, "a first snapshot is given longer");
  redialer.observe(suspicionMs + 1);
  await pass(shortDelayMs);
  dials[1]?.reject(new Error("Down."));
  await pass(shortDelayMs);
  assert.deepEqual(
    dials.map(({ suspect }) => suspect),
    [undefined, "WebTransport", undefined],
  );
});
