import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { dial, handshakeTimeoutMs } from "../../src/net/connection";

const address = { url: "https://127.0.0.1:4433/play", certificateHashes: ["00ff10"] };

/** Puts a stand-in for WebTransport in place, to play the browsers that the tests cannot run. */
function install(datagrams: object, answers = true) {
  const control = new TransformStream<Uint8Array, Uint8Array>();
  const seen: { options?: unknown } = {};
  Reflect.set(globalThis, "WebTransport", function (_url: string, options: unknown) {
    seen.options = options;
    let close = () => undefined as unknown;
    const ready = answers ? Promise.resolve() : new Promise((_, reject) => (close = () => reject(new Error("closed"))));
    return {
      ready,
      closed: new Promise(() => undefined),
      close: () => close(),
      datagrams: { readable: new ReadableStream(), ...datagrams },
      createBidirectionalStream: () => ({ readable: control.readable, writable: new WritableStream() }),
    };
  });
  return { seen, server: control.writable.getWriter() };
}

const shapes = {
  writable: (writable: WritableStream) => ({ writable }),
  "createWritable()": (writable: WritableStream) => ({ createWritable: () => writable }),
};
for (const [name, shape] of Object.entries(shapes)) {
  test(`datagrams are sent where there is only datagrams.${name}`, async () => {
    const sent: Uint8Array[] = [];
    const { seen } = install(shape(new WritableStream({ write: (data: Uint8Array) => void sent.push(data) })));
    (await dial(address)).sendDatagram(Uint8Array.of(7));
    await settle();
    assert.deepEqual(sent, [Uint8Array.of(7)]);
    assert.deepEqual(seen.options, {
      serverCertificateHashes: [{ algorithm: "sha-256", value: Uint8Array.of(0, 255, 16) }],
    });
  });
}

test("datagrams behind a stalled link are dropped, not queued", async () => {
  let sent = 0;
  install({
    writable: new WritableStream({
      write: () => {
        sent++;
      },
    }),
  });
  const connection = await dial(address);
  for (let i = 0; i < 1000; i++) connection.sendDatagram(Uint8Array.of(1));
  await settle();
  connection.sendDatagram(Uint8Array.of(1));
  await settle();
  assert.equal(sent, 9);
});

test("blocked UDP is named, with its port, within 5 s", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  install({}, false);
  const attempt = dial(address);
  t.mock.timers.tick(Math.min(handshakeTimeoutMs, 5000));
  await assert.rejects(attempt, /UDP port 4433/);
});

for (const closed of [false, true]) {
  test(closed ? "a connection that we closed says no more" : "a goodbye is heard before the loss", async () => {
    const { server } = install({ writable: new WritableStream() });
    const [connection, heard] = [await dial(address), [] as string[]];
    connection.listen({
      stream: () => heard.push("stream"),
      datagram: () => heard.push("datagram"),
      lost: () => heard.push("lost"),
    });
    if (closed) connection.close();
    await server.write(Uint8Array.of(1));
    await server.close();
    await settle();
    assert.deepEqual(heard, closed ? [] : ["stream", "lost"]);
  });
}
