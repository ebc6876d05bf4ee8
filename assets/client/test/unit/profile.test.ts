import assert from "node:assert/strict";
import { test } from "node:test";
import { answerMs, browserProfile } from "../../src/net/profile";

test("without Web Locks, a lock lasts until its page is left or has crashed", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [items, page, channels] = [new Map<string, string>(), new EventTarget(), [] as BroadcastChannel[]];
  const crash = () => channels.splice(0).forEach((channel) => channel.close());
  t.after(crash);
  Object.defineProperty(globalThis, "navigator", { value: {} });
  Object.assign(globalThis, {
    addEventListener: page.addEventListener.bind(page),
    localStorage: {
      getItem: items.get.bind(items),
      setItem: items.set.bind(items),
      removeItem: items.delete.bind(items),
    },
    BroadcastChannel: class extends BroadcastChannel {
      constructor(name: string) {
        super(name);
        channels.push(this);
      }
    },
  });
  const lock = (name: string) => browserProfile.lock(name, 0);
  assert.deepEqual([await lock("a"), await lock("a"), await lock("b")], [true, false, true]);

  crash();
  const afterCrash = lock("a");
  t.mock.timers.tick(answerMs);
  assert.equal(await afterCrash, true);

  page.dispatchEvent(new Event("pagehide"));
  assert.equal(await lock("a"), true);
});
