import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { openWebTransport } from "../../src/net/webtransport";
import { address, FakeSession, installNetwork, last } from "./network";

function open(datagrams?: () => object) {
  installNetwork(datagrams);
  const { opened } = openWebTransport(address);
  last(FakeSession).succeed();
  return opened;
}

const shapes = {
  writable: (writable: WritableStream) => ({ writable }),
  "createWritable()": (writable: WritableStream) => ({ createWritable: () => writable }),
};
for (const [name, shape] of Object.entries(shapes)) {
  test(`datagrams are sent where there is only datagrams.${name}`, async () => {
    const sent: Uint8Array[] = [];
    const connection = await open(() =>
      shape(new WritableStream({ write: (data: Uint8Array) => void sent.push(data) })),
    );
    connection.sendDatagram(Uint8Array.of(7));
    await settle();
    assert.deepEqual(sent, [Uint8Array.of(7)]);
    assert.deepEqual(last(FakeSession).options, {
      requireUnreliable: true,
      serverCertificateHashes: [{ algorithm: "sha-256", value: Uint8Array.of(0, 255, 16) }],
    });
  });
}

test("datagrams behind a stalled link are dropped, not queued", async (t) => {
  const write = t.mock.fn();
  const connection = await open(() => ({ writable: new WritableStream({ write }) }));
  for (let i = 0; i < 1000; i++) connection.sendDatagram(Uint8Array.of(1));
  await settle();
  connection.sendDatagram(Uint8Array.of(1));
  await settle();
  assert.equal(write.mock.callCount(), 9);
});

for (const closed of [false, true]) {
  test(closed ? "a connection that we closed says no more" : "a goodbye is heard before the loss", async () => {
    const [connection, heard] = [await open(), [] as string[]];
    connection.listen({
      stream: () => heard.push("stream"),
      datagram: () => heard.push("datagram"),
      lost: () => heard.push("lost"),
    });
    if (closed) connection.close();
    const server = last(FakeSession).control.writable.getWriter();
    await server.write(Uint8Array.of(1));
    await server.close();
    await settle();
    assert.deepEqual(heard, closed ? [] : ["stream", "lost"]);
  });
}
