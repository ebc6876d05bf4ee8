import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { openSeeingProfile } from "./browsers";
import { patchOf } from "./pixels";
import { Player } from "./player";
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

test("one player blasts a crater, another sees it once, and a latecomer finds it there", async (t) => {
  const server = await Server.start(t, "SQLite", butts);
  const profile = await openSeeingProfile(t, { width: 320, height: 200 });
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

  const seesCrater = async (player: Player<Page>) => {
    const { skills, sounds, picture } = await player.until(
      "to draw the crater, and for the dust to settle",
      (sight) => sight.picture.land.version === 1 && sight.skills.showing === 0,
    );
    const left = await turf(player);
    assert.ok(left > whole * 0.6 && left < whole * 0.93, `${left} of the picture is turf, and ${whole} was`);
    assert.ok(picture.land.plots > 9, "the ground has too few plots to tell whether only one was rebuilt");
    assert.deepEqual(player.errors, []);
    // Pages share the CPU that draws them.
    await player.page.close();
    return {
      casts: skills.casts,
      impacts: skills.impacts,
      sounds: (sounds.shot ?? 0) + (sounds.blast ?? 0),
      rebuilt: picture.land.rebuilt,
    };
  };
  for (const player of [ada, bo])
    assert.deepEqual(await seesCrater(player), { casts: 1, impacts: 1, sounds: 2, rebuilt: 1 });
  const cy = await Player.join(profile, server.address, "Cy");
  assert.deepEqual(await seesCrater(cy), { casts: 0, impacts: 0, sounds: 0, rebuilt: 0 });
});
