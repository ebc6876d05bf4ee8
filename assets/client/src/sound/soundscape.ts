import { MathUtils, Vector3 } from "three";
import type { Frame, Room, Thing } from "../core/frame";
import { isIndoors } from "../render/lamplight";
import { isAfloat, isOnEarth } from "../render/trails";
import type { Mixer } from "./mixer";
import type { Manner, Playing } from "./playing";
import type { Sound } from "./voices";

/** Things further off than this are not listened to, and nor are more than so many of the nearest. */
const earshot = { metres: 30, things: 12 };
const strideMetres = 1.16;
const strokeMetres = 2;
/** A change of velocity, in m/s, that is heard as a knock, and as a crash. */
const jolt = { knock: 2.2, crash: 6 };
/** Across a longer gap, ordinary acceleration would seem a jolt. */
const longestStepSeconds = 0.2;
const surroundingsMs = 500;
/** How far off the shore is looked for. */
const shoreMetres = [0, 6, 14, 28];

interface Heard {
  thing: Thing;
  metres: number;
}

/** A thing as it was last heard. */
interface Trace {
  velocity: Vector3;
  crossings: number;
  grounded: boolean;
  wet: boolean;
  /** Metres since its last step. */
  stride: number;
}

/** Makes the sounds that follow from how things move, and those of the place. Nothing is sent for them. */
export class Soundscape {
  private traces = new Map<Thing, Trace>();
  private readonly loops = new Map<Thing | Sound, Playing>();
  private heardAt = 0;
  private surveyedAt = -Infinity;

  constructor(
    private readonly mixer: Pick<Mixer, "play">,
    private readonly random = Math.random,
  ) {}

  hear({ self, room, things }: Frame, now: number): void {
    if (!self || !room) return;
    const seconds = (now - this.heardAt) / 1000;
    const traces = new Map<Thing, Trace>();
    for (const { thing } of this.nearest(things, self.position)) traces.set(thing, this.follow(thing, room, seconds));
    for (const source of this.loops.keys()) if (typeof source !== "string" && !traces.has(source)) this.loop(source);
    [this.traces, this.heardAt] = [traces, now];
    if (now - this.surveyedAt < surroundingsMs) return;
    this.surveyedAt = now;
    this.hearSurroundings(room, self.position);
  }

  silence(): void {
    for (const source of this.loops.keys()) this.loop(source);
  }

  /** The things to listen to, nearest first. A crowd is not sorted: few of it are nearer than the last that was kept. */
  private nearest(things: readonly Thing[], ear: Vector3): Heard[] {
    const near: Heard[] = [];
    let furthest = earshot.metres;
    for (const thing of things) {
      const metres = thing.position.distanceTo(ear);
      if (metres >= furthest || thing.holder || thing.vehicle || thing.flying) continue;
      if (metres > 0 && !this.moved(thing)) continue;
      const behind = near.findIndex((other) => other.metres > metres);
      near.splice(behind < 0 ? near.length : behind, 0, { thing, metres });
      near.length = Math.min(near.length, earshot.things);
      furthest = near[earshot.things - 1]?.metres ?? furthest;
    }
    return near;
  }

  private moved(thing: Thing): boolean {
    return thing.velocity.lengthSq() > 0.01 || (this.traces.get(thing)?.velocity.lengthSq() ?? 0) > 0.01;
  }

  private follow(thing: Thing, room: Room, seconds: number): Trace {
    const { position, velocity, crossings, grounded, about } = thing;
    const [was, wet, speed] = [this.traces.get(thing), isAfloat(thing, room), Math.hypot(velocity.x, velocity.z)];
    const trace = { velocity: velocity.clone(), crossings, grounded, wet, stride: was?.stride ?? strideMetres / 2 };
    const once = (sound: Sound, volume = 1) =>
      this.mixer.play(sound, { at: position.clone(), volume, rate: 0.9 + 0.2 * this.random() });
    const vehicle = about.object?.vehicle;
    if (vehicle) {
      const pace = wet ? speed : Math.abs(thing.wheelSpeed);
      this.loop(thing, wet ? "water" : "wheels", {
        at: position,
        volume: Math.min(1, pace / 5),
        rate: 0.7 + pace / 12,
      });
    }
    if (was?.crossings !== crossings || seconds > longestStepSeconds) return trace;
    const change = velocity.distanceTo(was.velocity);
    if (wet && !was.wet) {
      once("splash", MathUtils.clamp(was.velocity.length() / 6, 0.3, 1));
    } else if (about.object) {
      if (change > jolt.knock)
        once(vehicle && change > jolt.crash ? "crash" : "knock", Math.min(1, change / jolt.crash));
    } else if (grounded && !was.grounded && was.velocity.y < -jolt.knock) {
      once("thud", Math.min(1, -was.velocity.y / (thing.limp ? 5 : 20)));
    } else if (
      (grounded || wet) &&
      (trace.stride += speed * seconds) > (thing.swimming ? strokeMetres : strideMetres)
    ) {
      trace.stride %= strideMetres;
      once(wet ? "stroke" : isOnEarth(position, room) ? "rustle" : "step");
    }
    return trace;
  }

  private hearSurroundings(room: Room, feet: Vector3): void {
    const open = room.level && isIndoors(room.level, feet) ? 0.25 : 1;
    this.loop("wind", "wind", { volume: open });
    const shore = shoreNear(room, feet);
    this.loop("water", shore && "water", shore && { at: shore, volume: open * (1 - shore.distanceTo(feet) / 40) });
    if (this.random() > 0.09) return;
    const at = new Vector3().setFromCylindricalCoords(12 + 20 * this.random(), 7 * this.random(), 6).add(feet);
    this.mixer.play("bird", { at, volume: open, rate: 0.8 + 0.45 * this.random() });
  }

  /** Keeps a source's loop going as it is now, or with no sound ends it. */
  private loop(source: Thing | Sound, sound?: Sound, manner?: Manner): void {
    const playing = this.loops.get(source);
    if (playing && playing.sound === sound && !playing.ended) {
      Object.assign(playing.manner, manner);
      return;
    }
    playing?.stop();
    if (sound) this.loops.set(source, this.mixer.play(sound, { ...manner, loop: true }));
    else this.loops.delete(source);
  }
}

/** The nearest of a few places round the feet that is under water. */
function shoreNear({ level, ground }: Room, feet: Vector3): Vector3 | undefined {
  const sea = level?.sea?.level;
  if (sea === undefined || Math.abs(feet.y - sea) > 12) return undefined;
  for (const metres of shoreMetres) {
    for (let turn = 0; turn < 8; turn++) {
      const place = new Vector3().setFromCylindricalCoords(metres, (turn * Math.PI) / 4, 0).add(feet);
      if ((ground?.heightAt(place.x, place.z) ?? -Infinity) < sea) return place.setY(sea);
    }
  }
  return undefined;
}
