import assert from "node:assert/strict";
import { test } from "node:test";
import { Frame } from "../../src/core/frame";
import { Ground } from "../../src/core/ground";
import { Materials } from "../../src/render/art/materials";
import { Trails } from "../../src/render/trails";
import { Playing } from "../../src/sound/playing";
import { Soundscape } from "../../src/sound/soundscape";
import { samplesOf, soundNames } from "../../src/sound/voices";
import { traveler, vehicleWith } from "./fixtures";
import { put, roomWith } from "./rooms";

test("every sound is within range, and starts and ends with no click", () => {
  for (const sound of soundNames) {
    const samples = samplesOf(sound);
    assert.ok(
      samples.every((sample) => Math.abs(sample) <= 0.9) && samples.some((sample) => Math.abs(sample) > 0.05),
      sound,
    );
    const [first = 1, last = 1] = [samples[0], samples.at(-1)];
    const steepest = samples.reduce(
      (most, sample, i) => Math.max(most, Math.abs(sample - (samples[i - 1] ?? sample))),
      0,
    );
    const loops = ["wheels", "water", "wind"].includes(sound);
    assert.ok(loops ? Math.abs(first - last) <= steepest : first === 0 && Math.abs(last) < 0.005, sound);
  }
});

/** Land at height 0 where x is under 100, and a lake beyond. */
function shore() {
  const surveyor = { height: (_: number, x: number) => (x < 100 ? 0 : -5), survey: () => new Float32Array() };
  const [frame, room, ada] = [new Frame(surveyor), roomWith("shore", []), traveler()];
  Object.assign(room.level ?? {}, { sea: { level: -1 } });
  room.ground = new Ground(surveyor, 1);
  frame.rooms.push(room);
  put((frame.self = ada), room);
  return { frame, room, ada };
}

test("steps, wheels, crashes and water are heard from how things move", () => {
  const [{ frame, room, ada }, cart, playing] = [shore(), vehicleWith({}), [] as Playing[]];
  const soundscape = new Soundscape(
    { play: (sound, manner) => playing[playing.push(new Playing(sound, { ...manner })) - 1] ?? assert.fail() },
    () => 0.5,
  );
  let now = 0;
  const hear = (seconds: number) => {
    const before = playing.length;
    for (const end = now + seconds * 1000; now < end;) soundscape.hear(frame, (now += 20));
    return playing
      .slice(before)
      .map(({ sound }) => sound)
      .join(" ");
  };
  assert.equal(hear(1), "wind");
  ada.velocity.x = 4;
  assert.equal(hear(1), "rustle rustle rustle");
  ada.position.y = 2;
  assert.match(hear(1), /^(step ?){3,4}$/);
  ada.velocity.x = 0;

  put(cart, room);
  cart.velocity.z = cart.wheelSpeed = 9;
  assert.equal(hear(1), "wheels");
  cart.crossings++;
  cart.velocity.set(9, 0, 0);
  assert.equal(hear(1), "");
  cart.velocity.x = cart.wheelSpeed = 0;
  assert.equal(hear(1), "crash");

  ada.position.set(101, -2, 0);
  assert.equal(hear(1), "splash water");
  assert.deepEqual(
    playing.filter(({ manner, ended }) => manner.loop && !ended).map(({ sound }) => sound),
    ["wind", "water"],
  );
});

test("wheels raise dust on earth and a swimmer leaves a wake, and both pass", () => {
  const [{ frame, room, ada }, cart] = [shore(), vehicleWith({ mounts: Array(4).fill([0, 0.2, 0]) })];
  const trails = new Trails(frame, { materials: new Materials(false) });
  const kindsAfter = (seconds: number) => {
    for (let tick = 0; tick < 60 * seconds; tick++) trails.frame(ada, 1 / 60);
    return [...new Set(trails.marks.map(({ kind }) => kind))];
  };
  put(cart, room);
  cart.velocity.x = 8;
  assert.deepEqual(kindsAfter(1), ["dust"]);
  cart.position.y = 1;
  assert.deepEqual(kindsAfter(1), []);
  ada.position.set(101, -2, 0);
  ada.velocity.x = 1;
  assert.deepEqual(kindsAfter(1), ["wake"]);
  ada.velocity.x = 0;
  assert.deepEqual(kindsAfter(3), []);
});
