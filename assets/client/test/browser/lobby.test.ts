import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { insecureHost, openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";

const passphrase = "high tide";
const flags = ["--config", join(import.meta.dirname, "harbor.json"), "--passphrase", passphrase];

function press({ page }: Player<Page>, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name }).click();
}

/** Presses a button in one part of the menu. */
async function order(player: Player<Page>, part: number, name: string): Promise<void> {
  if (!(await player.page.locator("#menu").isVisible())) await player.page.keyboard.press("KeyM");
  await player.page.keyboard.press(`Digit${part}`);
  await player.page.locator("#menu-rows").getByRole("button", { name }).first().click();
}

async function signIn(player: Player<Page>, key: string): Promise<void> {
  const field = player.page.getByLabel("Account key");
  if (!(await field.isVisible())) await player.page.getByText("Sign in with a key").click();
  await field.fill(key);
  await player.enter();
  await player.reads("lobby-greeting", "Signed in as dee");
}

/** What is on the clipboard, found as a player would: by pasting it. */
async function pasted({ page }: Player<Page>): Promise<string> {
  const pad = await page.context().newPage();
  await pad.setContent("<input autofocus>");
  await pad.locator("input").press("ControlOrMeta+KeyV");
  const text = await pad.locator("input").inputValue();
  await pad.close();
  return text;
}

test("guests and an account come in by the lobby", async (t) => {
  const [server, profile] = await Promise.all([
    Server.start(t, "SQLite", flags),
    openProfile(t, { width: 360, height: 420 }),
  ]);
  const requested: string[] = [];
  profile.on("request", (request) => requested.push(request.url()));
  // Another origin has other storage, like another browser. This one has no clipboard API either.
  const elsewhere = server.address.replace("127.0.0.1", insecureHost);
  const ada = await Player.visit(await profile.newPage(), elsewhere);
  let invitation = "";

  await t.test("a newcomer gets in by keyboard, once the passphrase is right", async () => {
    const { keyboard } = ada.page;
    await keyboard.type("<b>Ada</b>");
    await keyboard.press("Tab");
    await keyboard.type("low tide\n");
    await ada.page.getByRole("alert").getByText("type it again").waitFor();
    await ada.illustrate("lobby-1-passphrase");
    assert.equal(await ada.page.locator("#lobby").evaluate((lobby) => lobby.scrollWidth), 360);
    await keyboard.type(`${passphrase}\n`);
    await ada.reads("traveler-name", "<b>Ada</b>");
  });

  await t.test("the address is an invitation, and the menu copies it", async () => {
    await order(ada, 6, "Copy invitation");
    await ada.reads("menu-notice", "is copied");
    invitation = await pasted(ada);
    assert.equal(invitation, `${elsewhere}/?region=harbor&room=pier:1`);
    assert.equal(ada.page.url(), `${invitation}&quality=low`);
    await ada.page.keyboard.press("Escape");
    await ada.accept("Take the parcel");
    await ada.reads("carried", "parcel");
  });

  invitation = invitation.replace(elsewhere, server.address);
  const bo = await Player.visit(await profile.newPage(), invitation, { name: "Bo" });
  await bo.reads("invited", "The Pier, room 1");
  await bo.page.getByLabel("Passphrase").fill(passphrase);
  await bo.enter();
  await bo.reads("room-detail", "Room 1 · 2 travelers");

  const cy = await Player.visit(await profile.newPage(), invitation);

  await t.test("a full room offers another, and another region is refused", async () => {
    await cy.page.getByLabel("Passphrase").fill(passphrase);
    await cy.enter();
    await cy.reads("lobby-trouble", /full.*Enter The Pier, room 2/);
    await cy.illustrate("lobby-2-full");
    await cy.page.goto(`${server.address}/?region=east&room=pier:1&quality=low`);
    await cy.reads("lobby-trouble", /region.*start here instead/);
  });

  await t.test("the menu hands over, drops and calls home, and the address follows a crossing", async () => {
    await order(ada, 4, "Hand to Bo");
    await bo.reads("carried", "parcel");
    await ada.page.keyboard.press("Escape");
    await ada.accept("Drive the cart");
    await ada.reads("seat", "Driving");
    await order(ada, 1, "Visit");
    await ada.page.waitForURL(/room=pier:2&/);
    await order(bo, 4, "Drop");
    await bo.reads("menu-rows", "You carry nothing.");
    await ada.page.keyboard.press("Space");
    await ada.hold("KeyS");
    await ada.until("to be clear of the cart", ({ self }) => !self.seat && self.position[2] > 6);
    await ada.hold();
    await order(bo, 5, "Call home");
    await bo.until("for the cart", ({ things }) => things.some(({ name }) => name === "cart"));
    await bo.page.close();
    await order(ada, 6, "Copy recovery code");
    await ada.reads("menu-notice", "is copied");
    await order(ada, 6, "Back to the lobby");
    await ada.reads("first-offer", "<b>Ada</b> · The Pier, room 2");
  });

  await t.test("a recovery code brings a traveler to another browser, with no passphrase", async () => {
    const code = await pasted(ada);
    await ada.enter();
    const { self } = await ada.sight();
    await cy.page.getByText("Recovery code", { exact: true }).click();
    await cy.page.getByLabel("Another browser's code").fill("A".repeat(26));
    await cy.enter();
    await cy.reads("lobby-trouble", "No journey here has that code");
    await cy.page.keyboard.type(`${code.toLowerCase()}\n`);
    await press(cy, "Continue your journey");
    assert.equal((await cy.sight()).self.key, self.key);
    await ada.reads("lobby-trouble", /\w/);
    await ada.illustrate("lobby-3-replaced");
    assert.doesNotMatch(requested.join(), new RegExp(`${code.slice(0, 9)}|tide`, "i"));
    await cy.page.close();
  });

  await t.test("an account chooses among its rooms, and is put out when it gets a new key", async () => {
    const key = /wfk_\S+/.exec(await server.command("account", "create", "dee", "pier"))?.[0] ?? assert.fail("no key");
    await signIn(ada, key);
    await ada.illustrate("lobby-4-account");
    await press(ada, /room 3/);
    await ada.reads("room-detail", "Room 3 · 1 traveler");
    await server.command("account", "rotate", "dee");
    await ada.reads("lobby-trouble", "Sign in again");
    await ada.illustrate("lobby-5-revoked");
    await ada.reads("first-offer", "<b>Ada</b>");
    assert.doesNotMatch(requested.join(), /wf[ks]_/);
  });

  await t.test("an account that signs out, or is banned, leaves the page to its guest", async () => {
    const key = /wfk_\S+/.exec(await server.command("account", "rotate", "dee"))?.[0] ?? assert.fail("no key");
    await signIn(ada, key);
    await press(ada, "Sign out");
    await ada.reads("first-offer", "<b>Ada</b>");

    await signIn(ada, key);
    await press(ada, /Continue your journey/);
    await ada.reads("room-detail", "Room 3");
    await server.command("account", "ban", "dee", "--reason", "<b>rudeness</b>");
    await ada.reads("lobby-trouble", "<b>rudeness</b>");
    await ada.illustrate("lobby-6-banned");
    await ada.reads("first-offer", "<b>Ada</b>");
  });

  assert.deepEqual([...ada.errors, ...bo.errors, ...cy.errors], []);
});
