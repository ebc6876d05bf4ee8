import assert from "node:assert/strict";
import { test } from "node:test";
import { Identity, maxTabs, type Profile } from "../../src/net/identity";

function storage(items = new Map<string, string>()) {
  return () => ({
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
  });
}

class Browser {
  readonly locks = new Set<string>();
  private readonly shared = storage();

  tab(tab = storage()): Profile {
    const lock = (name: string) => Promise.resolve(!this.locks.has(name) && Boolean(this.locks.add(name)));
    return { shared: this.shared, tab, lock };
  }
}

test("tabs are different travelers, a reload keeps its own, and a new visit gets the first", async () => {
  const browser = new Browser();
  const second = browser.tab();
  (await Identity.claim(browser.tab())).keep("first");
  const fresh = await Identity.claim(second);
  assert.equal(fresh.credential, "");
  fresh.keep("second");
  browser.locks.clear();
  assert.equal((await Identity.claim(second)).credential, "second");
  assert.equal((await Identity.claim(browser.tab())).credential, "first");
});

test("a duplicated tab does not take the original's traveler", async () => {
  const [browser, remembered] = [new Browser(), new Map<string, string>()];
  (await Identity.claim(browser.tab(storage(remembered)))).keep("first");
  assert.equal((await Identity.claim(browser.tab(storage(new Map(remembered))))).credential, "");
});

test("with storage turned off one plays as a new traveler", async () => {
  const refuse = () => assert.fail("storage is off");
  const identity = await Identity.claim({ ...new Browser().tab(), shared: refuse, tab: refuse });
  identity.keep("lost");
  assert.equal(identity.credential, "");
});

test("one tab too many is told why", async () => {
  const browser = new Browser();
  for (let i = 0; i < maxTabs; i++) await Identity.claim(browser.tab());
  await assert.rejects(Identity.claim(browser.tab()), /256 tabs/);
});
