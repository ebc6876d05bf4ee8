import assert from "node:assert/strict";
import { test } from "node:test";
import { Frame } from "../../src/core/frame";
import { Quest } from "../../src/quest";
import { storedSettings, traveler } from "./fixtures";
import { noGround } from "./grounds";
import { put, roomWith } from "./rooms";

test("a keepsake that moves the goal on is cheered at once, unless the traveler came with it", (t) => {
  Object.assign(globalThis, { matchMedia: () => ({ matches: false }) });
  t.after(() => Reflect.deleteProperty(globalThis, "matchMedia"));
  const [frame, room] = [new Frame(noGround), roomWith("court", [])];
  Object.assign(room.level ?? {}, { goals: ["", "Letter", "Seal"].map((keepsake) => ({ text: "Go on.", keepsake })) });
  frame.rooms.push(room);
  put((frame.self = traveler()), room);
  const heard: string[] = [];
  const quest = new Quest(frame, storedSettings().labels, { hear: (cue) => "name" in cue && heard.push(cue.name) });
  const cheers = (...keepsakes: string[]) => {
    quest.keep(keepsakes, 0);
    return heard.splice(0).join(" ");
  };

  quest.entered();
  assert.deepEqual([cheers(), cheers("Letter"), cheers("Letter", "Pebble")], ["", "chime sparkle", ""]);
  assert.equal(cheers("Letter", "Seal"), "bell confetti");
  quest.entered();
  assert.equal(cheers("Letter"), "");
});
