import { Matrix4, Quaternion, Vector3 } from "three";
import type { Description, Revises, RosterEvent } from "./events";
import { Ground, type Surveyor } from "./ground";
import type { Doorway, Level } from "./level";
import type { HeldGaze } from "./model";

/** A traveler, a vehicle, an item or another moving object, as of the last frame. It is the same one in every room. */
export class Thing {
  /** Of the centre, or of a traveler's feet. */
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  /** Relative to whatever carries it. */
  readonly velocity = new Vector3();
  readonly gaze = { yaw: 0, pitch: 0 };
  grounded = false;
  swimming = false;
  /** Whether a traveler is in god mode. */
  flying = false;
  /** Whether a traveler has been thrown by a crash, and is not yet getting up. */
  limp = false;
  /** Where a traveler is seated. */
  vehicle: Thing | undefined;
  /** From 0, which drives. */
  seat = 0;
  /** Who carries an item. */
  holder: Thing | undefined;
  /** How many of its kind an item stands for. */
  count = 0;
  /** Whether the handbrake holds the rear wheels. */
  locked = false;
  steer = 0;
  /** At which the wheels roll forward over their ground. */
  wheelSpeed = 0;
  /** How far each hub hangs below its mount. */
  readonly drops = [0, 0, 0, 0];
  /** The room whose coordinates it has. */
  room: Room | undefined;
  /** Goes up whenever its coordinates become those of a doorway's other side. */
  crossings = 0;
  /** A game that draws the thing itself clears this. */
  drawn = true;
  /** A game's own, in place of what the traveler or the world file says. */
  heldGaze: HeldGaze | undefined;
  clip: string | undefined;

  constructor(public about: Description) {}
}

/** The traveler's room, or one beyond a doorway. Each has its own coordinates. */
export class Room {
  readonly things: Thing[] = [];
  /** Absent until it has been loaded. Rooms of one release share it. */
  level: Level | undefined;
  /** Its own, since skills change it. Absent until it has been loaded, and if the level has no terrain. */
  ground: Ground | undefined;

  constructor(
    readonly id: string,
    readonly title: string,
    /** It changes when the world is edited. */
    public release: string,
  ) {}
}

/** A doorway of the traveler's room whose other side should be ready to draw: netcode.Opening. */
export interface Opening {
  near: Doorway;
  far: Doorway;
  beyond: Room;
  /** From the coordinates of `beyond` to those of the traveler's room. */
  transform: Matrix4;
  /** Whether `beyond` may be shown through the doorway. */
  live: boolean;
  /** Whether the traveler has just come this way. */
  behind: boolean;
}

const [position, rotation, unscaled] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];

/** What there is to draw at one moment. Its rooms and things are refilled in place. */
export class Frame {
  /** The traveler's first, once there is one. */
  readonly rooms: Room[] = [];
  readonly openings: Opening[] = [];
  /** The player's traveler, once the room has said where it is. */
  self: Thing | undefined;
  readonly gaze = { yaw: 0, pitch: 0 };
  /** Counts the changes of room that were not through an aperture. Not every frame that is read is drawn. */
  cuts = 0;
  private readonly knownRooms = new Map<number, Room>();
  private readonly known = new Map<number, Thing>();
  private readonly levels = new Map<string, Level>();
  private numbers: Float64Array = new Float64Array();
  private cursor = 0;

  constructor(private readonly surveyor: Surveyor) {}

  /** The traveler's room. */
  get room(): Room | undefined {
    return this.rooms[0];
  }

  /** The things in the traveler's room. */
  get things(): readonly Thing[] {
    return this.room?.things ?? [];
  }

  learn(event: RosterEvent): void {
    switch (event.type) {
      case "room":
        this.knownRooms.set(event.handle, new Room(event.id, event.title, event.release));
        break;
      case "thing":
        this.known.set(event.handle, Object.assign(this.known.get(event.handle) ?? new Thing(event), { about: event }));
        break;
      case "ground": {
        const room = described(this.knownRooms, event.handle);
        (room.ground ??= new Ground(this.surveyor, event.handle)).change(event.version, event.changed);
        break;
      }
      case "gone":
        this.knownRooms.delete(event.handle);
        this.known.delete(event.handle);
        break;
      case "level":
        this.levels.set(event.release, event.revises ? this.revise(event.level, event.revises) : event.level);
        break;
      case "revised": {
        const room = described(this.knownRooms, event.handle);
        room.release = event.release;
        if (!event.keepsLand) room.ground = undefined;
        break;
      }
      case "levelGone":
        this.levels.delete(event.release);
        break;
    }
  }

  /** Reads the layout that netcode/browser/internal/page/frame.go states. */
  read(numbers: Float64Array, start: number): void {
    this.numbers = numbers;
    this.cursor = start;
    const left = this.room;
    const rooms = this.next();
    const openings = this.next();
    this.self = this.known.get(this.next());
    this.gaze.yaw = this.next();
    this.gaze.pitch = this.next();
    const passed = this.next() === 1;
    for (let i = 0; i < rooms; i++) this.rooms[i] = this.readRoom();
    this.rooms.length = rooms;
    for (let i = 0; i < openings; i++) this.openings[i] = this.readOpening(this.openings[i]?.transform);
    this.openings.length = openings;
    if (!passed && left && this.rooms[0]?.id !== left.id) this.cuts++;
    if (passed && this.room === left) this.noteLoop();
  }

  private revise(level: Level, { release, runs }: Revises): Level {
    const [before, fresh] = [this.levels.get(release)?.objects ?? [], [...level.objects]];
    const objects = runs.flatMap(([first, count]) =>
      first < 0 ? fresh.splice(0, count) : before.slice(first, first + count),
    );
    return { ...level, objects, revises: release };
  }

  /** A doorway may lead to another in the same room. */
  private noteLoop(): void {
    const root = this.self?.vehicle ?? this.self;
    for (const thing of this.things) if ((thing.vehicle ?? thing) === root) thing.crossings++;
  }

  private readRoom(): Room {
    const room = described(this.knownRooms, this.next());
    room.level = this.levels.get(room.release);
    const count = this.next();
    for (let i = 0; i < count; i++) room.things[i] = this.readThing(room);
    room.things.length = count;
    return room;
  }

  private readOpening(transform = new Matrix4()): Opening {
    const near = this.room?.level?.doorways[this.next()];
    const place = this.next();
    const beyond = described(this.knownRooms, this.next());
    const far = beyond.level?.doorways[place];
    if (!near || !far) throw new Error(`The frame opens on ${beyond.id} by a doorway that was never described.`);
    const [live, behind] = [this.next() === 1, this.next() === 1];
    this.readPose(position, rotation);
    return { near, far, beyond, live, behind, transform: transform.compose(position, rotation, unscaled) };
  }

  private readThing(room: Room): Thing {
    const thing = described(this.known, this.next());
    if (thing.room && thing.room !== room) thing.crossings++;
    thing.room = room;
    this.readPose(thing.position, thing.rotation);
    thing.velocity.set(this.next(), this.next(), this.next());
    thing.gaze.yaw = this.next();
    thing.gaze.pitch = this.next();
    thing.grounded = this.next() === 1;
    const medium = this.next();
    thing.swimming = (medium & 1) > 0;
    thing.flying = (medium & 2) > 0;
    thing.limp = (medium & 4) > 0;
    thing.vehicle = this.known.get(this.next());
    thing.seat = this.next();
    thing.holder = this.known.get(this.next());
    thing.locked = this.next() === 1;
    thing.steer = this.next();
    thing.wheelSpeed = this.next();
    for (let wheel = 0; wheel < thing.drops.length; wheel++) thing.drops[wheel] = this.next();
    thing.count = this.next();
    return thing;
  }

  private readPose(position: Vector3, rotation: Quaternion): void {
    position.set(this.next(), this.next(), this.next());
    rotation.set(this.next(), this.next(), this.next(), this.next());
  }

  private next(): number {
    return this.numbers[this.cursor++] ?? 0;
  }
}

function described<T>(known: Map<number, T>, handle: number): T {
  const found = known.get(handle);
  if (!found) throw new Error(`The frame holds handle ${handle}, which was never described.`);
  return found;
}
