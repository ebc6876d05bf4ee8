// What a Wayfare game's client/main.ts is given. Building the client rewrites a game's copy of this file.
//
// What is declared here is kept from one release to the next, and nothing else of the page is: not its other elements,
// nor whatever a `parent` leads to. The four types of three.js are those of the page's copy, which a release may update.

declare module "wayfare" {
  import type { Object3D, PerspectiveCamera, Quaternion, Vector3 } from "three";

  /**
   * The argument of client/main.ts's default export, which is called once, before any room is entered.
   * `Components` and `Messages` map the names in the game's rules to their shapes. Fields are in lowerCamelCase,
   * and an ecs.Entity is a thing's key.
   */
  export interface Client<Components = object, Messages = object> {
    /** What is added here is drawn in the player's room, whichever that is, and in its coordinates. */
    readonly scene: Object3D;
    /** It follows the player before each frame. A frame hook may then move it, for that frame. */
    readonly camera: PerspectiveCamera;
    firstPerson: boolean;
    readonly input: Input;
    readonly hud: Hud;

    /** The player's room and traveler, once there is something to draw. */
    readonly room: Room<Components> | undefined;
    readonly self: Thing<Components> | undefined;
    /** Everything in the player's room that can move or be taken. */
    readonly things: readonly Thing<Components>[];

    /** Sends a message to the game in the player's room. It throws if the value does not fit its declaration. */
    send<Name extends keyof Messages & string>(name: Name, message: Messages[Name]): void;

    /**
     * Plays click, chime, coin, fanfare, buzz, thud, whoosh, boom or bell, or a file by the address that importing it
     * gives. Any other name throws.
     * Until the player has pressed something, a loop waits and any other sound is dropped.
     */
    play(sound: string, options?: SoundOptions): Sound;

    // A hook that throws is reported on the page and not called again. Each of these returns what removes the hook.

    onMessage<Name extends keyof Messages & string>(name: Name, hook: (message: Messages[Name]) => void): () => void;
    /** Runs before each picture, with the seconds since the last. */
    onFrame(hook: (seconds: number) => void): () => void;
    /** Runs before the first picture of each room that the player enters. */
    onRoom(hook: (room: Room<Components>) => void): () => void;
    /** Runs when a thing comes into view, here or beyond a doorway, and when it has gone. Free its geometry then. */
    onThing(hook: (thing: Thing<Components>, present: boolean) => void): () => void;
  }

  /**
   * The type of client/main.ts's export `signIn`, if it has one. It is asked before each request to the lobby, for
   * the token that the server's Game.SignIn is given, or "" for a guest. The token is not stored.
   */
  export type SignIn = () => string | Promise<string>;

  export interface Room<Components = object> {
    /** Like "court:1". */
    readonly name: string;
    /** Its world's id, like "court". */
    readonly world: string;
    readonly title: string;
    /** One of the game's room components, while the player is in this room. */
    get<Name extends keyof Components & string>(component: Name): Readonly<Components[Name]> | undefined;
    /** Where the world's file puts a doorway, or an object that never moves. */
    placeOf(id: string): Vector3 | undefined;
  }

  /** A traveler or an object, as it is drawn: predicted or interpolated. It stays the same one through a crossing. */
  export interface Thing<Components = object> {
    /** Its lasting name, as the server's Room.Key gives it. */
    readonly key: string;
    /** A traveler's name, or an object's label. */
    readonly name: string;
    readonly kind: "traveler" | "vehicle" | "item" | "object";
    /** How many an item stands for, or 0 for anything else. */
    readonly count: number;
    /** Of the centre, or of a traveler's feet. */
    readonly position: Readonly<Vector3>;
    readonly rotation: Readonly<Quaternion>;
    /** Relative to whatever carries it. */
    readonly velocity: Readonly<Vector3>;
    /** What a traveler sits in, and who carries an item. */
    readonly vehicle: Thing<Components> | undefined;
    readonly holder: Thing<Components> | undefined;
    /** It moves and turns with the thing, so what is added to it does too. Forward is -z. */
    readonly object: Object3D;
    /** Clear this to turn Wayfare's own drawing of the thing off, and leave only `object`. */
    drawn: boolean;
    /** The animation that its model plays, in place of the world file's. "" is none. It may be set before the model has come. */
    clip: string | undefined;
    /** Holds the head of a traveler or a model, on this page, until it is set to undefined. Its numbers must be finite. */
    gaze: Gaze | undefined;
    /** One of the game's components, if the thing has it and this player is sent it. */
    get<Name extends keyof Components & string>(component: Name): Readonly<Components[Name]> | undefined;
  }

  /** Towards a point, which may be a thing's `position` and is then followed; or at angles to the body, to the left and up. */
  export type Gaze = { at: Readonly<Vector3> } | { yaw?: number; pitch?: number };

  export interface SoundOptions {
    /** Where it comes from, which may be a thing's `position` and is then followed. By default, from nowhere. */
    at?: Readonly<Vector3>;
    /** Each multiplies the usual. */
    volume?: number;
    rate?: number;
    loop?: boolean;
    /** Fades out the copies of it that are playing. Otherwise it is laid over them. */
    restart?: boolean;
  }

  export interface Sound {
    /** Fades it out, or keeps it from starting if its file has not come yet. */
    stop(): void;
    set(changes: Pick<SoundOptions, "at" | "volume" | "rate">): void;
  }

  /** The buttons and axes are those of the game's rules, which also bind their keys. An unknown name throws. */
  export interface Input {
    /** Where the player looks, in radians. Left and up are positive. */
    readonly gaze: { readonly yaw: number; readonly pitch: number };
    /** Turns the gaze by that much. */
    look(yaw: number, pitch: number): void;
    /** Points the rules' aim, in the room's coordinates. It then turns with the gaze. */
    aim(direction: Readonly<Vector3>): void;
    /** A button's value, 0 or 1, or an axis's, from -1 to 1. */
    get(control: string): number;
    /** Works a button or an axis from something other than its keys, until it is set to 0. */
    set(control: string, value: number): void;
  }

  export interface Hud {
    /** The game's own layer over the picture. It lets clicks through, but to its buttons, links and fields. */
    readonly element: HTMLElement;
    /** Shows a passing line. */
    tell(text: string): void;
  }
}

// An imported style sheet joins the page's. Any of the other files joins the bundle, and gives its address.
declare module "*.css" {}
declare module "*.png" {
  const address: string;
  export default address;
}
declare module "*.jpg" {
  const address: string;
  export default address;
}
declare module "*.svg" {
  const address: string;
  export default address;
}
declare module "*.glb" {
  const address: string;
  export default address;
}
declare module "*.ogg" {
  const address: string;
  export default address;
}
declare module "*.mp3" {
  const address: string;
  export default address;
}
