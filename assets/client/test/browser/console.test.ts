import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { insecureHost, openProfile } from "./browsers";
import { Player } from "./player";
import { Server } from "./server";

test("a friend plays at the address that --lan prints, and the operator looks after them", async (t) => {
  const [server, profile] = await Promise.all([
    Server.start(t, "SQLite", ["--lan"]),
    openProfile(t, { width: 320, height: 240 }),
  ]);
  // A machine that is on no network prints localhost, which alone would count as secure.
  const address = server.address.replace("localhost", insecureHost);
  const ada = await Player.visit(await profile.newPage(), address, { name: "<i>Ada</i>" });
  await ada.enter();
  assert.equal((await ada.sight()).transport, "WebSocket");
  assert.equal(await ada.page.evaluate("isSecureContext"), false);

  const page = await (await openProfile(t, { width: 1280, height: 1000 }, "always")).newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on(
    "console",
    (line) =>
      line.type() === "error" &&
      !/status of 40[01]|ERR_(CONNECTION_|EMPTY_RESPONSE)/.test(line.text()) &&
      errors.push(line.text()),
  );
  page.on("dialog", (dialog) => void dialog.accept("Bedtime."));
  const reads = (selector: string, hasText: string | RegExp) => page.locator(selector, { hasText }).first().waitFor();
  const press = (name: string, within = "body") =>
    page.locator(within).getByRole("button", { name, exact: true }).first().click();

  await t.test("only the operator's token opens the console", async () => {
    assert.equal((await page.goto(`${address}/admin`))?.status(), 401);
    await page.getByLabel("Operator token").fill("a guess");
    await press("Sign in");
    await reads("#notice", "not the operator's token");
    await page.getByLabel("Operator token").fill(await server.command("token"));
    await press("Sign in");
    await reads("#rooms tr", /alder-court:1.*1 of 64/);
    await page.reload();
    await reads("#players td", "<i>Ada</i>");
    await reads("figure", /^Tick, ms.*p99\d/);
  });

  await t.test("a recorded room's slowest ticks have a trace and a replay", async () => {
    await press("Slowest ticks", "#rooms");
    await press("Record");
    for (const [name, start] of Object.entries({ Trace: /^go 1\./, Replay: /^WFREPLAY/ })) {
      // Not with the mouse, as slower ticks keep moving the rows.
      const button = page.getByRole("button", { name }).first();
      const [file] = await Promise.all([page.waitForEvent("download"), button.dispatchEvent("click")]);
      assert.match((await readFile(await file.path(), "latin1")).slice(0, 8), start);
    }
    await reads("#ticks td", /snapshots \d/);
    assert.equal((await ada.sight()).connections, 1);
  });

  await t.test("its buttons invite, kick, park and drain", async () => {
    await page.getByLabel("Account").fill("bo");
    await press("Invite");
    await reads("#invited code", /^wfk_/);
    await press("Park", "#rooms");
    await reads("#notice", "has players");
    if (process.env.PICTURES) {
      await page.evaluate("scrollTo(0, 0)");
      await page.screenshot({ path: `${import.meta.dirname}/../../screenshots/console.png`, fullPage: true });
    }
    await press("Kick");
    await ada.page.getByText("Bedtime.").first().waitFor();
    await press("Drain");
    await reads("#notice", "does not answer");
  });
  assert.deepEqual([...errors, ...ada.errors], []);
});
