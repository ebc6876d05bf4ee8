import assert from "node:assert/strict";
import { test } from "node:test";
import { Identity, maxTabs } from "../../src/net/identity";
import { Browser, storage } from "./profiles";

test("tabs are different travelers, a reload keeps its own, and a new visit gets the first", async () => {
  const browser = new Browser();
  const second = browser.tab();
  (await Identity.claim(browser.tab())).credential = "first";
  const fresh = await Identity.claim(second);
  assert.equal(fresh.credential, "");
  fresh.credential = "second";
  browser.locks.clear();
  assert.equal((await Identity.claim(second)).credential, "second");
  assert.equal((await Identity.claim(browser.tab())).credential, "first");
});

test("a duplicated tab does not take the original's traveler", async () => {
  const [browser, remembered] = [new Browser(), new Map<string, string>()];
  (await Identity.claim(browser.tab(storage(remembered)))).credential = "first";
  assert.equal((await Identity.claim(browser.tab(storage(new Map(remembered))))).credential, "");
});

test("with storage turned off a traveler lasts as long as the page", async () => {
  const refuse = () => assert.fail("storage is off");
  const claim = () => Identity.claim({ ...new Browser().tab(), shared: refuse, tab: refuse });
  const identity = await claim();
  identity.credential = "brief";
  assert.deepEqual([identity.credential, (await claim()).credential], ["brief", ""]);
});

test("one tab too many is told why", async () => {
  const browser = new Browser();
  for (let i = 0; i < maxTabs; i++) await Identity.claim(browser.tab());
  await assert.rejects(Identity.claim(browser.tab()), /256 tabs/);
});

test("a reload finds its bookmark, and a duplicated tab does not", async () => {
  const [browser, remembered] = [new Browser(), new Map<string, string>()];
  const bookmark = { region: "west", room: "court:1", journey: "j" };
  (await Identity.claim(browser.tab(storage(remembered)))).bookmark = bookmark;
  assert.equal((await Identity.claim(browser.tab(storage(new Map(remembered))))).bookmark, undefined);
  browser.locks.clear();
  assert.deepEqual((await Identity.claim(browser.tab(storage(remembered)))).bookmark, bookmark);
});

test("neither an account nor a recovery code loses a guest's travelers", async () => {
  const identity = await Identity.claim(new Browser().tab());
  [identity.credential, identity.token] = ["AAAA-1", "wfs_1"];
  assert.equal(identity.bearer, "wfs_1");
  identity.token = "";
  identity.recover("BBBB-2", "Ada");
  assert.deepEqual([identity.bearer, identity.formerCodes], ["BBBB-2", [{ code: "AAAA-1", name: "Ada" }]]);
  identity.recover("aaaa 1", "Bo");
  identity.recover("AAAA-1", "Ada");
  assert.deepEqual(identity.formerCodes, [{ code: "BBBB-2", name: "Bo" }]);
});
