import assert from "node:assert/strict";
import { test } from "node:test";
import { PerspectiveCamera, Vector3, type Color } from "three";
import { Frame } from "../../src/core/frame";
import type { Cast, Impact, Skill } from "../../src/core/skills";
import { slotText } from "../../src/hud/skills";
import { aimAt } from "../../src/render/skills/aim";
import { Effects, maxEffects } from "../../src/render/skills/effects";
import { drawMarker } from "../../src/render/skills/marker";
import { Belt } from "../../src/skills/belt";
import { Caster } from "../../src/skills/caster";
import { hearing } from "../../src/sound/playing";
import { assertNear, traveler } from "./fixtures";
import { Field, noGround, terrainOf } from "./grounds";
import { put, roomWith } from "./rooms";

const blast: Skill = { id: "blast", label: "Blast", range: 40, cooldown: 2, radius: 3, blasts: true };
const heap: Skill = { ...blast, id: "heap", range: 9, blasts: false };
const cast: Cast = { type: "cast", number: 7, skill: "blast", caster: "Ada", from: [0, 0, 0], at: [20, 0, 0] };
const impact: Impact = { type: "impact", number: 7, skill: "blast", at: [20, 0, 0], radius: 3 };
const { ground } = new Field(terrainOf(128), (_, z) => ({ height: Math.max(0, -z - 10) / 10 }));

function aimFrom(z: number, pitch: number) {
  const lens = new PerspectiveCamera()
    .translateY(3)
    .translateZ(z + 4)
    .rotateX(pitch);
  return aimAt(ground, lens, new Vector3(0, 0, z), blast.range);
}

function recorder() {
  const drawn: { kind: string; at: Vector3; tint: number }[] = [];
  const add = (kind: string, at: Vector3, radius: number, tint: Color) => {
    if (radius > 0) drawn.push({ kind, at: at.clone(), tint: tint.getHex() });
  };
  return { drawn, add };
}

test("a skill is aimed where the view meets the ground, and falls short of what is beyond its range", () => {
  const [near, sky] = [aimFrom(0, -Math.atan2(2, 24)), aimFrom(0, 0.3)];
  assert.ok(near && sky && !near.short && sky.short);
  assertNear(near.at.distanceTo(new Vector3(0, 1, -20)), 0, 0.01);
  assert.ok(sky.distance > 37 && sky.distance <= 38 && sky.at.y === ground.heightAt(0, sky.at.z));
  assert.equal(aimFrom(-70, -0.2), undefined);
  assert.deepEqual(
    [near, sky, undefined].map((aim) => slotText({ skill: blast, chosen: true, readiness: 1 }, aim)),
    ["20 of 40 m", "at its limit", "no ground"],
  );
});

test("the marker rings the ground that will change, and lights up as the cooldown passes", () => {
  const [aim, motes] = [{ at: new Vector3(0, 1, -20), distance: 20, short: false }, recorder()];
  drawMarker(motes, ground, aim, 3, 0.25);
  const ring = motes.drawn.slice(0, -1);
  for (const { at } of ring) {
    assertNear(Math.hypot(at.x, at.z + 20), 3);
    assertNear(at.y, ground.heightAt(at.x, at.z), 0.15);
  }
  assert.equal(ring.filter(({ tint }) => tint === ring[0]?.tint).length, ring.length / 4);
});

test("skills are chosen by place or in turn, and each cools down by itself", () => {
  const belt = new Belt();
  belt.choose();
  belt.offer([blast, heap]);
  const chosen = [undefined, undefined, 1, 8].map((place) => (belt.choose(place), belt.chosen));
  assert.deepEqual(chosen, [heap, blast, heap, heap]);
  belt.cast("blast", 1000);
  assert.deepEqual(
    belt.slots(1500).map((slot) => slotText(slot, undefined)),
    ["1.5 s", "no ground"],
  );
  assert.deepEqual([belt.readiness(blast, 3000), belt.readiness({ ...blast, cooldown: 0 }, 1000)], [1, 1]);
  belt.offer([blast]);
  assert.equal(belt.chosen, blast);
});

test("a shot flies until its impact, whose dust then settles, in its own room alone", () => {
  const effects = new Effects();
  const drawn = (now: number, room = "here") => {
    const motes = recorder();
    effects.draw(motes, room, now);
    return motes.drawn;
  };
  const kinds = (now: number, room?: string) => [...new Set(drawn(now, room).map(({ kind }) => kind))].sort();
  effects.launch("here", cast, 0);
  const [early = NaN, late = NaN] = [100, 900].map((now) => drawn(now).at(-1)?.at.x);
  assert.ok(early > 0 && early < late && late < 20);
  effects.land("here", impact, true, 1000);
  assert.deepEqual(
    [kinds(1100), kinds(1100, "there"), kinds(1700), kinds(2900)],
    [["clod", "glow", "puff"], [], ["clod", "puff"], []],
  );
  effects.land("here", impact, false, 3000);
  const puffs = drawn(3100).length;
  assert.deepEqual(kinds(3100), ["puff"]);
  for (let number = 0; number < 99; number++) effects.land("here", { ...impact, number }, false, 3000);
  assert.equal(drawn(3100).length, maxEffects * puffs);
});

test("each event is played once, only the player's own cast starts a cooldown, and a refusal is shown", () => {
  const [frame, belt, heard] = [new Frame(noGround), new Belt(), [] as string[]];
  const room = Object.assign(roomWith("here", []), { level: { objects: [], doorways: [], skills: [blast, heap] } });
  frame.rooms.push(room);
  put((frame.self = traveler("Ada")), room);
  belt.offer([blast, heap]);
  const caster = new Caster(frame, belt, {
    use: (...what) => heard.push(`use ${what.join()}`),
    notify: (text) => heard.push(text),
    effects: { launch: () => heard.push("launch"), land: (_, __, blasts) => heard.push(`land ${String(blasts)}`) },
    sounds: {
      play(sound, { at = new Vector3() } = {}) {
        heard.push(`${sound} ${new Vector3().copy(at).length()} ${Math.sign(hearing(at, new Vector3(), 0).pan)}`);
      },
    },
  });
  caster.room = "here";
  caster.use(undefined);
  caster.use({ at: new Vector3(1, 2, 3), distance: 4, short: false });
  caster.hear({ ...cast, caster: "" }, 0);
  assert.equal(belt.readiness(blast, 0), 1);
  caster.hear(cast, 0);
  assert.equal(belt.readiness(blast, 500), 0.25);
  caster.hear(impact, 0);
  caster.hear({ ...impact, skill: "heap", at: [-5, 0, 0] }, 0);
  caster.hear({ type: "refused", skill: "blast", reason: "it reaches 40 m" }, 0);
  assert.deepEqual(heard, [
    ...["Blast: aim at the ground.", "use blast,1,3", "launch", "shot 0 0"],
    ...["land true", "blast 20 1", "land false", "rumble 5 -1", "Blast: it reaches 40 m."],
  ]);
});
