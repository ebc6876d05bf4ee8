import assert from "node:assert/strict";
import { test } from "node:test";
import { maxBufferedBytes, openWebSocket } from "../../src/net/websocket";
import { FakeSocket, installNetwork, last } from "./network";

async function open(origin = "http://wayfare.test:7420") {
  installNetwork();
  const { opened } = openWebSocket(origin);
  const [socket, heard] = [last(FakeSocket), [] as string[]];
  socket.onopen?.();
  const connection = await opened;
  connection.listen({
    stream: (data) => heard.push(`stream ${data.join()}`),
    datagram: (data) => heard.push(`datagram ${data.join()}`),
    lost: () => heard.push("lost"),
  });
  const say = (...bytes: number[]) => socket.onmessage?.({ data: Uint8Array.from(bytes).buffer });
  return { connection, socket, heard, say };
}

test("the socket is on the page's own origin", async () => {
  assert.equal((await open()).socket.url, "ws://wayfare.test:7420/play");
  assert.equal((await open("https://[::1]")).socket.url, "wss://[::1]/play");
});

test("a message's first byte tells the stream from datagrams, both ways", async () => {
  const { connection, socket, heard, say } = await open();
  connection.sendStream(Uint8Array.of(5, 6));
  connection.sendDatagram(Uint8Array.of(7));
  assert.deepEqual(socket.sent.map(String), ["0,5,6", "1,7"]);
  say(1, 8, 9);
  say(0, 4);
  socket.onclose?.();
  assert.deepEqual(heard, ["datagram 8,9", "stream 4", "lost"]);
});

test("a long run of the stream is cut into messages that the server takes", async () => {
  const { connection, socket } = await open();
  const data = Uint8Array.from({ length: 16_385 }, (_, i) => i % 251);
  connection.sendStream(data);
  assert.deepEqual(socket.sent, [
    [0, ...data.subarray(0, -1)],
    [0, ...data.subarray(-1)],
  ]);
});

test("a socket that is backed up drops datagrams, but none of the stream", async () => {
  const { connection, socket } = await open();
  for (let i = 0; i < 1000; i++) connection.sendDatagram(new Uint8Array(63));
  assert.equal(socket.bufferedAmount, maxBufferedBytes);
  connection.sendStream(Uint8Array.of(5));
  socket.bufferedAmount = 0;
  connection.sendDatagram(Uint8Array.of(7));
  assert.deepEqual(socket.sent.slice(-2).map(String), ["0,5", "1,7"]);
});

test("a message of no known kind ends the connection, once", async () => {
  for (const data of ["text", new ArrayBuffer(0), Uint8Array.of(2, 0).buffer]) {
    const { socket, heard } = await open();
    socket.onmessage?.({ data });
    socket.onclose?.();
    assert.deepEqual([heard, socket.readyState], [["lost"], 3]);
  }
});

test("a connection that we closed says and sends no more", async () => {
  const { connection, socket, heard, say } = await open();
  connection.close();
  connection.sendStream(Uint8Array.of(5));
  say(0, 1);
  socket.onclose?.();
  assert.deepEqual([heard, socket.sent], [[], []]);
});
