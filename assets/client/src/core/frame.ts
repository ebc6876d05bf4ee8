import { Quaternion, Vector3 } from "three";
import type { Description } from "./events";

/** A traveler, a vehicle, an item or another moving object, as of the last frame. */
export class Thing {
  /** Of the centre, or of a traveler's feet. */
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  /** Relative to whatever carries it. */
  readonly velocity = new Vector3();
  readonly gaze = { yaw: 0, pitch: 0 };
  grounded = false;
  swimming = false;
  /** Where a traveler is seated. */
  vehicle: Thing | undefined;
  /** From 0, which drives. */
  seat = 0;
  /** Who carries an item. */
  holder: Thing | undefined;
  /** Whether the handbrake holds the rear wheels. */
  locked = false;
  steer = 0;
  /** At which the wheels roll forward over their ground. */
  wheelSpeed = 0;
  /** How far each hub hangs below its mount. */
  readonly drops = [0, 0, 0, 0];

  constructor(readonly about: Description) {}
}

/** The room at one moment. It is refilled in place, so reading one makes no garbage. */
export class Frame {
  readonly things: Thing[] = [];
  /** The player's traveler, once the room has said where it is. */
  self: Thing | undefined;
  readonly gaze = { yaw: 0, pitch: 0 };
  private readonly known = new Map<number, Thing>();
  private numbers: Float64Array = new Float64Array();
  private cursor = 0;

  add(about: Description): void {
    this.known.set(about.serial, new Thing(about));
  }

  remove(serial: number): void {
    this.known.delete(serial);
  }

  clear(): void {
    this.known.clear();
    this.things.length = 0;
    this.self = undefined;
  }

  /** Reads the layout that netcode/browser/internal/page/frame.go states. */
  read(numbers: Float64Array, start: number): void {
    this.numbers = numbers;
    this.cursor = start;
    const count = this.next();
    this.self = this.known.get(this.next());
    this.gaze.yaw = this.next();
    this.gaze.pitch = this.next();
    for (let i = 0; i < count; i++) this.things[i] = this.readThing();
    this.things.length = count;
  }

  private readThing(): Thing {
    const serial = this.next();
    const thing = this.known.get(serial);
    if (!thing) throw new Error(`The frame holds thing ${serial}, which never appeared.`);
    thing.position.set(this.next(), this.next(), this.next());
    thing.rotation.set(this.next(), this.next(), this.next(), this.next());
    thing.velocity.set(this.next(), this.next(), this.next());
    thing.gaze.yaw = this.next();
    thing.gaze.pitch = this.next();
    thing.grounded = this.next() === 1;
    thing.swimming = this.next() === 1;
    thing.vehicle = this.known.get(this.next());
    thing.seat = this.next();
    thing.holder = this.known.get(this.next());
    thing.locked = this.next() === 1;
    thing.steer = this.next();
    thing.wheelSpeed = this.next();
    for (let wheel = 0; wheel < thing.drops.length; wheel++) thing.drops[wheel] = this.next();
    return thing;
  }

  private next(): number {
    return this.numbers[this.cursor++] ?? 0;
  }
}
