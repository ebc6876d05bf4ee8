import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { openProfile } from "./browsers";
import { patchOf } from "./pixels";
import { Player, type Sight } from "./player";
import { Server } from "./server";

// Its ground is magenta, and the view from its spawn meets that in the middle of a plot.
const butts = ["--world", join(import.meta.dirname, "butts.json")];

/** The share of the picture that is whole ground. The text over it is taken away first. */
async function turf({ page }: Player<Page>): Promise<number> {
  await page.evaluate(
    `for (const id of ["hud", "names", "curtain"]) document.getElementById(id).style.display = "none"`,
  );
  return (await patchOf(page, [1, 0, 1])).share;
}

const played = ({ skills, picture }: Sight) => [skills.casts, skills.impacts, picture.land.rebuilt];

test("one player blasts a crater, another sees it once, and a latecomer finds it there", async (t) => {
  const server = await Server.start(t, "SQLite", butts);
  const profile = await openProfile(t, { width: 320, height: 200 });
  const [ada, bo] = [
    await Player.join(profile, server.address, "Ada"),
    await Player.join(profile, server.address, "Bo"),
  ];
  const whole = await turf(bo);
  // A page is silent until its player has pressed something.
  await bo.page.keyboard.press("KeyQ");

  await ada.page.keyboard.press("Digit2");
  await ada.reads("skills", /FBlast\d+ of 40 m/);
  await ada.page.keyboard.press("KeyF");
  await ada.reads("skills", /FBlast\d+\.\d s/);
  await ada.page.keyboard.press("KeyF");
  await ada.reads("notices", "Blast: it is ready again in");
  const drawn = ({ picture }: Sight) => picture.land.version === 1;
  await Promise.all([ada.until("to draw the crater", drawn), bo.until("to draw the crater", drawn)]);

  const cy = await Player.join(profile, server.address, "Cy");
  assert.deepEqual(played(await cy.until("to draw the crater", drawn)), [0, 0, 0]);
  for (const player of [ada, bo]) {
    await player.until("for the dust to settle", ({ skills }) => skills.showing === 0);
    const sight = await player.sight();
    assert.deepEqual([...played(sight), sight.skills.sounds], [1, 1, 1, 2]);
    assert.ok(sight.picture.land.plots > 9);
  }
  for (const player of [ada, bo, cy]) {
    const left = await turf(player);
    assert.ok(left > whole * 0.6 && left < whole * 0.93, `${left} of the picture is turf, and ${whole} was`);
    assert.deepEqual(player.errors, []);
  }
  await bo.screenshot("crater");
});
