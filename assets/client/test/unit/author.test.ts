import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Group, Vector3 } from "three";
import { Hooks } from "../../src/author/hooks";
import { playOf } from "../../src/author/sound";
import { ThingViews, viewOfRoom } from "../../src/author/views";
import { Room, Thing } from "../../src/core/frame";
import { Mixer } from "../../src/sound/mixer";

test("a hook that throws or rejects is reported once, and the others go on", async () => {
  const [faults, calls]: [string[], number[]] = [[], []];
  const hooks = new Hooks<[number]>("onFrame", (where, error) => faults.push(`${where} ${String(error)}`));
  hooks.add(() => assert.fail(new Error("now")));
  hooks.add(() => Promise.reject(new Error("later")));
  const remove = hooks.add((value) => calls.push(value));
  hooks.call(1);
  await settled();
  hooks.call(2);
  remove();
  hooks.call(3);
  await settled();
  assert.deepEqual(faults, ["onFrame Error: now", "onFrame Error: later"]);
  assert.deepEqual(calls, [1, 2]);
});

test("a thing's view and object follow it through a crossing, until it has gone", () => {
  const [court, house] = [new Room("route:r:court:1", "", ""), new Room("route:r:house:1", "", "")];
  const ada = new Thing({ key: "t/ada", name: "Ada" });
  const heard: string[] = [];
  const views = new ThingViews(
    (component, key) => `${component} of ${key}`,
    ({ name, kind }, present) => heard.push(`${kind} ${name} ${String(present)}`),
  );
  const put = (room: Room) => {
    for (const other of [court, house]) other.things.length = 0;
    (ada.room = room).things.push(ada);
    views.update([court, house]);
  };
  const drawnIn = (room: Room, hidden?: Thing) => {
    views.show(room, hidden);
    return views.group.children.length;
  };

  put(court);
  const view = views.of(ada);
  assert.ok(view);
  assert.equal(view.get("boost"), "boost of t/ada");
  assert.equal(drawnIn(court), 0, "an empty object is in the scene");
  view.object.add(new Group());
  view.drawn = false;
  assert.deepEqual([drawnIn(court), drawnIn(house), drawnIn(court, ada), ada.drawn], [1, 0, 0, false]);
  for (const gaze of [{ at: undefined }, { at: new Vector3(NaN) }, { yaw: Infinity }, { pitch: "up" }]) {
    assert.throws(() => (view.gaze = gaze as never), /thing.gaze takes finite numbers/);
  }
  view.gaze = { yaw: 1 };
  assert.deepEqual(ada.heldGaze, { yaw: 1 });

  ada.position.set(1, 2, 3);
  ada.gaze.yaw = Math.PI / 2;
  put(house);
  assert.equal(views.of(ada), view);
  assert.deepEqual([drawnIn(court), drawnIn(house)], [0, 1]);
  assert.ok(view.object.localToWorld(new Vector3(0, 0, -1)).distanceTo(new Vector3(0, 2, 3)) < 1e-6);

  views.update([court]);
  assert.deepEqual(heard, ["traveler Ada true", "traveler Ada false"]);
  assert.equal(views.group.children.length, 0);
});

test("a room's view has its short name and its world's places", () => {
  const room = new Room("route:west:court:2", "Alder Court", "");
  const arch = { id: "arch", position: [1, 0, 5], yaw: 0, width: 4, height: 3, walkThrough: true } as const;
  room.level = { objects: [], doorways: [arch] };
  const view = viewOfRoom(room, () => undefined);
  assert.deepEqual([view.name, view.world, view.title], ["court:2", "court", "Alder Court"]);
  assert.deepEqual([view.placeOf("arch")?.toArray(), view.placeOf("well")], [[1, 0, 5], undefined]);
});

test("a module plays files and the sounds that a server can, and none of the page's own", () => {
  const play = playOf(new Mixer());
  const audience = readFileSync(`${import.meta.dirname}/../../../../server/internal/room/audience.go`, "utf8");
  const names = /Sounds += \[\]string\{(.*)\}/.exec(audience)?.[1]?.match(/\w+/g) ?? assert.fail("it lists no sounds");
  for (const sound of [...names, "./horn-4F2A.ogg"]) play(sound).stop();
  for (const sound of ["bel", "wheels"]) {
    assert.throws(() => play(sound), {
      message: `There is no sound "${sound}". Give a file's address, or one of: ${names.join(", ")}.`,
    });
  }
});
