import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { dial, handshakeTimeoutMs, headStartMs, transportsToTry } from "../../src/net/dial";
import { address, FakeSession, FakeSocket, installNetwork, last } from "./network";

/** Starts to dial, on a clock that only the test moves. */
async function start(t: TestContext, prepare?: () => void) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  installNetwork();
  prepare?.();
  const dialing = dial({ origin: "http://127.0.0.1:7420", address }, transportsToTry(null));
  dialing.catch(() => undefined);
  while (FakeSession.made.length + FakeSocket.made.length === 0) await settle();
  await settle();
  return { dialing };
}

test("where WebTransport answers, no WebSocket is opened", async (t) => {
  const { dialing } = await start(t);
  last(FakeSession).succeed();
  assert.equal((await dialing).transport, "WebTransport");
  t.mock.timers.tick(handshakeTimeoutMs);
  assert.deepEqual([FakeSocket.made.length, last(FakeSession).isClosed], [0, false]);
});

test("with UDP blocked a WebSocket is opened in time to be chosen within 2 s, at a round trip of 150 ms", async (t) => {
  const { dialing } = await start(t);
  // Asking for the address takes up to two round trips, and a secure socket three.
  t.mock.timers.tick(2000 - 5 * 150);
  last(FakeSocket).onopen?.();
  assert.equal((await dialing).transport, "WebSocket");
  assert.ok(last(FakeSession).isClosed);
});

test("a slow WebTransport still wins if it opens first", async (t) => {
  const { dialing } = await start(t);
  t.mock.timers.tick(headStartMs);
  last(FakeSession).succeed();
  assert.equal((await dialing).transport, "WebTransport");
  assert.equal(last(FakeSocket).readyState, 3);
});

test("a WebTransport that fails gives way at once", async (t) => {
  const { dialing } = await start(t);
  last(FakeSession).fail(new Error("The certificate is not trusted."));
  await settle();
  last(FakeSocket).onopen?.();
  assert.equal((await dialing).transport, "WebSocket");
});

const lacks = {
  "is not a secure context": () => void Reflect.set(globalThis, "isSecureContext", false),
  "has no WebTransport": () => void Reflect.deleteProperty(globalThis, "WebTransport"),
  "has a WebTransport that throws": () => void Reflect.set(globalThis, "WebTransport", Symbol),
};
for (const [lack, prepare] of Object.entries(lacks)) {
  test(`a page that ${lack} takes the WebSocket at once`, async (t) => {
    const { dialing } = await start(t, prepare);
    last(FakeSocket).onopen?.();
    assert.deepEqual([(await dialing).transport, FakeSession.made.length], ["WebSocket", 0]);
  });
}

test("when nothing answers, both ways are named and given up", async (t) => {
  const { dialing } = await start(t);
  t.mock.timers.tick(headStartMs);
  t.mock.timers.tick(handshakeTimeoutMs);
  await assert.rejects(dialing, /on UDP port 4433 or by WebSocket/);
  assert.deepEqual([last(FakeSession).isClosed, last(FakeSocket).readyState], [true, 3]);
});

test("an attempt pins the certificates that its node has just named", async () => {
  installNetwork();
  const dialing = dial({ origin: "", address }, ["WebTransport"]);
  last(FakeSession).fail(new Error("Refused."));
  await assert.rejects(dialing, /UDP port 4433\./);
  assert.deepEqual(last(FakeSession).options, {
    requireUnreliable: true,
    serverCertificateHashes: [{ algorithm: "sha-256", value: Uint8Array.of(0, 255, 16) }],
  });
});

test("the player may choose a transport that the page has, and a suspect one goes last", () => {
  installNetwork();
  assert.deepEqual(transportsToTry("websocket"), ["WebSocket"]);
  assert.deepEqual(transportsToTry("webtransport", "WebTransport"), ["WebTransport"]);
  assert.deepEqual(transportsToTry("pigeon", "WebSocket"), ["WebTransport", "WebSocket"]);
  assert.deepEqual(transportsToTry(null, "WebTransport"), ["WebSocket", "WebTransport"]);
  lacks["has no WebTransport"]();
  assert.deepEqual(transportsToTry("webtransport"), ["WebSocket"]);
});
