import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { longestDelayMs, retryDelay } from "../../src/net/backoff";
import type { Receiver } from "../../src/net/connection";
import { Redialer } from "../../src/net/redialer";

test("waits double up to a ceiling, however many attempts have failed", () => {
  assert.deepEqual(
    [0, 1, 2, 4, 5000].map((failures) => retryDelay(failures, 0)),
    [250, 500, 1000, 3000, 3000],
  );
  assert.equal(retryDelay(5000, 1), 1500);
});

test("it dials through a long outage, and stops only at a final refusal", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [nothing, close] = [() => undefined, t.mock.fn()];
  const reasons: string[] = [];
  const outage = 200;
  const redialer = new Redialer({
    core: { connect: nothing, disconnect: nothing, receiveStream: nothing, receiveDatagram: nothing },
    dial: () =>
      reasons.length < outage
        ? Promise.reject(new Error("Down."))
        : Promise.resolve({
            transport: "WebSocket",
            close,
            listen: nothing,
            sendStream: nothing,
            sendDatagram: nothing,
          }),
    heard: nothing,
    retrying: (reason) => reasons.push(reason),
  });
  const pass = async (milliseconds: number) => {
    await settle();
    t.mock.timers.tick(milliseconds);
    await settle();
  };
  const refusal = redialer.run();
  for (let i = 0; i < outage; i++) await pass(longestDelayMs);
  assert.equal(redialer.connections, 1);

  redialer.entered();
  redialer.closed({ reason: "Restarting.", retry: true });
  await pass(250);
  assert.equal(redialer.connections, 2, "after play, the first retry is quick again");
  assert.deepEqual(reasons.slice(-2), ["Down.", "Restarting."]);

  redialer.closed({ reason: "Replaced.", retry: false });
  assert.deepEqual(await refusal, { reason: "Replaced.", retry: false });
  assert.equal(close.mock.callCount(), 2);
});

test("a transport is suspect once, after it has long been open and carried no snapshot", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let [now, receiver] = [0, undefined as Receiver | undefined];
  t.mock.method(performance, "now", () => now);
  const nothing = () => undefined;
  const suspects: unknown[] = [];
  const redialer = new Redialer({
    core: { connect: nothing, disconnect: nothing, receiveStream: nothing, receiveDatagram: nothing },
    dial: (suspect) => {
      suspects.push(suspect);
      const listen = (listener: Receiver) => (receiver = listener);
      return Promise.resolve({
        transport: "WebTransport",
        listen,
        close: nothing,
        sendStream: nothing,
        sendDatagram: nothing,
      });
    },
    heard: nothing,
    retrying: nothing,
  });
  void redialer.run();
  for (const { lastsMs, snapshot } of [{ lastsMs: 100 }, { lastsMs: 6000 }, { lastsMs: 6000, snapshot: true }]) {
    await settle();
    if (snapshot) receiver?.datagram(new Uint8Array());
    now += lastsMs;
    redialer.closed({ reason: "Over.", retry: true });
    await settle();
    t.mock.timers.tick(longestDelayMs);
  }
  await settle();
  redialer.closed({ reason: "Over.", retry: false });
  assert.deepEqual(suspects, [undefined, undefined, "WebTransport", undefined]);
});
