import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Inbox, maxWaiting } from "../../src/net/inbox";

test("of a backlog only the newest are delivered, in order, and none after closing", async (t) => {
  const heard: number[] = [];
  const inbox = new Inbox(([number = -1]) => {
    if (heard.push(number) > maxWaiting) inbox.close();
  });
  t.after(() => inbox.close());
  for (let i = 0; i < 200; i++) inbox.add(Uint8Array.of(i));
  while (heard.length === 0) await settle();
  assert.deepEqual(heard, [192, 193, 194, 195, 196, 197, 198, 199]);

  for (const number of [1, 2]) inbox.add(Uint8Array.of(number));
  while (heard.length === maxWaiting) await settle();
  assert.deepEqual(heard.slice(maxWaiting), [1]);
});
